import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The first block of code under a heading of the manual, so that tests run what operators are told to. */
export function blockUnder(page: string, heading: string, language: string) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  const block = new RegExp(`^##+ ${heading}$.*?^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(text)?.[1];
  if (!block) throw new Error(`The manual has no ${language} block under "${heading}"`);
  return block;
}

const proseOf = (path: string) => readFileSync(path, 'utf8').replaceAll(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them from the headings. */
function anchorsOf(path: string) {
  return [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** The page's links to a file or a heading that is not there. */
export function deadLinks(page: string) {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link = '']) => link);
  return links
    .filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    })
    .map((link) => `${page}: ${link}`);
}
