import { readFileSync } from 'node:fs';

/** The first block of code under a heading of the manual, so that tests run what operators are told to. */
export function blockUnder(page: string, heading: string, language: string) {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  const block = new RegExp(`^##+ ${heading}$.*?^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(text)?.[1];
  if (!block) throw new Error(`The manual has no ${language} block under "${heading}"`);
  return block;
}
