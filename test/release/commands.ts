import { runGatehouse } from '#test/support/programs/server-process.ts';

export interface Command {
  /** Such as `<file>`. One in square brackets is optional. */
  arguments: string[];
  /** Such as `--print-token` and `--head <value>`. */
  flags: string[];
  requiredFlags: string[];
}
/** By what is typed, such as `gatehouse admin create`. */
type Commands = Record<string, Command>;

/** The first column of a section of the help. */
function termsUnder(help: string, heading: string) {
  const section = help.split('\n\n').find((text) => text.startsWith(`${heading}:`)) ?? '';
  return Array.from(section.matchAll(/^ {2}(\S+(?: \S+)*)/gm), ([, term]) => term);
}

/** The help does not mark them. The parser names a missing one before it refuses an unknown one, and so runs nothing. */
async function requiredFlagsOf(words: string[], found: string[] = []): Promise<string[]> {
  const { stderr } = await runGatehouse([...words, ...found.map((flag) => `${flag}=x`), '--no-such-flag']);
  const missing = /required option '(?:-\w, )?(--[\w-]+)/.exec(stderr)?.[1];
  return missing ? requiredFlagsOf(words, [...found, missing]) : found;
}

/** Asks the built program for its commands. */
export async function builtCommands(words: string[] = []): Promise<Commands> {
  const { stdout: help } = await runGatehouse([...words, '--help']);
  const flags = termsUnder(help, 'Options').flatMap((term) => {
    const [names, value] = term.split(/ (?=<)/);
    return names.split(', ').map((name) => (value ? `${name} <value>` : name));
  });
  const usage = help.split('\n')[0].split(' ');
  const commands: Commands = {
    [['gatehouse', ...words].join(' ')]: {
      arguments: usage.filter((word) => /^[<[]/.test(word) && !['[options]', '[command]'].includes(word)),
      flags,
      requiredFlags: flags.some((flag) => flag.endsWith('<value>')) ? await requiredFlagsOf(words) : [],
    },
  };
  for (const [name] of termsUnder(help, 'Commands').map((term) => term.split(' ')))
    if (name !== 'help') Object.assign(commands, await builtCommands([...words, name]));
  return commands;
}

const lacking = (names: string[], among: string[]) => names.filter((name) => !among.includes(name));
const requiredArguments = (command: Command) =>
  command.arguments.filter((name) => name.startsWith('<')).length;

/** Each way in which a command line that worked with the release could fail today. */
export function commandBreaks(released: Commands, today: Commands) {
  return Object.entries(released).flatMap(([name, was]) => {
    const is = today[name];
    if (!is) return [`${name} is gone`];
    return [
      ...lacking(was.flags, is.flags).map((flag) => `${name} has lost ${flag}`),
      ...lacking(is.requiredFlags, was.requiredFlags).map((flag) => `${name} now needs ${flag}`),
      ...(is.arguments.length < was.arguments.length ? [`${name} takes fewer arguments`] : []),
      ...(requiredArguments(is) > requiredArguments(was) ? [`${name} needs more arguments`] : []),
    ];
  });
}
