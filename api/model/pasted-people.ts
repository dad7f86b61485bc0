import { emailKey } from './accounts/person-fields.ts';

// Reads the people in a mail's To line or a spreadsheet's rows. A parser of mail headers would not do: it joins
// "Bo Jr. bo@example.org" into another address, and takes one in brackets for a comment.

const QUOTED_OR_BRACKETED = /"[^"]*"|\([^()]*\)/g;
const IN_ANGLE_BRACKETS = /<([^<>]+)>/;
const BEGINS_WITH_UNQUOTED_NAME = /^[^"<@,;]+</;
const BETWEEN_WORDS = /[\s<>()[\]":|]+/;
const ENDS_AS_A_DOMAIN = /\.[a-z]{2,}$/i;

const wordsOf = (entry: string): string[] => entry.split(BETWEEN_WORDS).filter(Boolean);
const addressesIn = (entry: string): string[] =>
  wordsOf(entry)
    .filter((word) => word.includes('@'))
    .map((word) => word.replace(/^'(.*)'$/, '$1'));

/** A name before `<` may itself look like an address, and a comma in any name ends no entry. */
function withPlainNames(line: string): string {
  return line.replaceAll(QUOTED_OR_BRACKETED, (name, at: number) => {
    const isBeforeAddress = line
      .slice(at + name.length)
      .trimStart()
      .startsWith('<');
    return isBeforeAddress || !name.includes('@') ? name.replaceAll(/[,;@]/g, ' ') : name;
  });
}

/** Splits at lines, semicolons and commas, and leaves out a surname, such as "Reyes" in "Reyes, Bo <bo@example.org>". */
function entriesIn(text: string, isSurname: (entry: string, next: string) => boolean): string[] {
  return text
    .split(/[\r\n]+/)
    .flatMap((line) => withPlainNames(line).split(';'))
    .flatMap((part) => {
      const entries = part.split(',').map((entry) => entry.trim());
      return entries.filter(
        (entry, place) => entry.includes('@') || !isSurname(entry, entries[place + 1] ?? ''),
      );
    });
}

/** Each address once. An entry that is no address is kept, so that a slip is reported and not dropped. */
export function pastedAddresses(text: string): string[] {
  const isSurname = (entry: string, next: string): boolean =>
    !ENDS_AS_A_DOMAIN.test(entry) && wordsOf(next).findIndex((word) => word.includes('@')) > 0;
  const found = entriesIn(text, isSurname)
    .filter((entry) => wordsOf(entry).length > 0)
    .flatMap((entry) => (entry.includes('@') ? addressesIn(entry) : entry));
  const byKey = new Map<string, string>();
  for (const address of found) if (!byKey.has(emailKey(address))) byKey.set(emailKey(address), address);
  return [...byKey.values()];
}

/** Initials and titles, such as "R." and "Dr.", count too. */
const CAPITALISED_WORD = /^(?:\p{Lu}[\p{L}\p{M}'’-]{0,40}\.?|(?:\p{Lu}\.){2,5})$/u;
const looksLikeName = (word: string): boolean => CAPITALISED_WORD.test(word);

/**
 * A full name, as in "- Mia Reyes (mia@example.org)", is left out, and so are a list's marks. A name begins and ends
 * with a capital, as other words around it may be usernames.
 */
function wordsBesideAddress(entry: string): string[] {
  const words = wordsOf(
    entry.replaceAll(QUOTED_OR_BRACKETED, (name) => (name.includes('@') ? name : ' ')),
  ).filter((word) => /[\p{L}@]/u.test(word) && word.toLowerCase() !== 'mailto');
  const address = words.findIndex((word) => word.includes('@'));
  const isNamed = address > 1 && [words[0], words[address - 1]].every((word = '') => looksLikeName(word));
  return words.slice(isNamed ? address : 0);
}

const addressesOrItself = (text: string): string[] => (text.includes('@') ? addressesIn(text) : [text]);

/** Outside the brackets only addresses count, and not one right before `<`, which stands for a name. */
function accountsAroundAngleBrackets(entry: string): string[] {
  return entry.split(IN_ANGLE_BRACKETS).flatMap((part, place, parts) => {
    if (place % 2 === 1) return addressesOrItself(part.trim());
    const isLast = place === parts.length - 1;
    return (isLast ? [part] : wordsOf(part).slice(0, -1)).flatMap(addressesIn);
  });
}

/** Any bare word may be a username. Part of someone's name must not be taken for one: it could let in someone else. */
function accountsIn(entry: string): string[] {
  if (IN_ANGLE_BRACKETS.test(entry)) return accountsAroundAngleBrackets(entry);
  if (!entry.includes('@')) return entry.split(/\s+/).map((word) => word.replace(/^"(.*)"$/, '$1'));
  return wordsBesideAddress(entry).flatMap(addressesOrItself);
}

/** A spreadsheet's row has names beside its one address, and they are no usernames either. */
function withoutOtherCells(line: string): string {
  const [address, another] = line.split('\t').filter((cell) => cell.includes('@'));
  return address !== undefined && another === undefined ? address : line;
}

/** Without a spreadsheet's headings. */
function linesOf(text: string): string[] {
  const lines = text.split(/[\r\n]+/);
  const [first = ''] = lines;
  const isRow = first.includes('\t') && !first.includes('@') && /\be-?mail\b/i.test(first);
  const isColumn = /^e-?mail( address)?$/i.test(first.trim()) && text.includes('@');
  return isRow || isColumn ? lines.slice(1) : lines;
}

function accountsByEntry(line: string): string[][] {
  return entriesIn(withoutOtherCells(line), (_, next) => /^[^<@]+</.test(next)).map(accountsIn);
}

/**
 * A word that could as well be part of a name as a username, as in "Reyes, Mia" or "Mia,mia@example.org". One capital
 * in a list with commas is not, as a phone's keyboard adds that.
 */
export function doubtfulWordIn(text: string): string | undefined {
  return linesOf(text)
    .flatMap((line, place, lines) => {
      const entries = accountsByEntry(line);
      const names = entries.flat().filter(looksLikeName);
      const isInPhrase = entries.some((words) => words.length > 1 && words.some(looksLikeName));
      // A long To line may be broken in the middle of a name.
      const mayRunOn = BEGINS_WITH_UNQUOTED_NAME.test(lines[place + 1] ?? '');
      return names.length > 1 || isInPhrase || mayRunOn || /[@\t(]/.test(line) ? names : [];
    })
    .at(0);
}

/** Each username or address once, in lower case. */
export function pastedAccounts(text: string): string[] {
  const found = linesOf(text).flatMap(accountsByEntry).flat();
  return [...new Set(found.map((account) => account.toLowerCase()))].filter(Boolean);
}
