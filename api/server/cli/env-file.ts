import { parseEnv } from 'node:util';
import { StartupError } from '#server/base/startup-error.ts';
import { decodeText } from '#server/base/text/decode-text.ts';

const SETTING_LINE = /^\s*(?:\w+\s+)?(GATEHOUSE_\w+)\s*(?:=\s*(.*))?/;
/** A `#` after a space is taken to be meant as a comment. */
const CUT_BY_HASH = /^(?!["'`])(?:[^#]*[^#\s]#|#\S)/;

interface EnvFile {
  variables: Record<string, string | undefined>;
  /** Where a line is not read as it was probably meant. They quote no value, as it may be a password. */
  warnings: string[];
}

export function parseEnvFile(bytes: Buffer): EnvFile {
  const lines = decodeText(bytes, (cause) => new StartupError(`.env: ${cause} Save it as UTF-8.`))
    .split(/\r\n|\r|\n/)
    // Some versions of Node take an indented comment or a line of spaces for the start of the next name.
    .map((line) => line.replace(/^\s+(?=#|$)/, ''));
  const variables = parseEnv(lines.join('\n'));
  const warnings = lines.flatMap((line, index) => {
    const [, name, value = ''] = SETTING_LINE.exec(line) ?? [];
    if (name === undefined) return [];
    const place = `.env, line ${index + 1}: ${name}`;
    if (!(name in variables)) {
      return `${place} is not read. Write it and the lines above it as NAME=value, and close every quote.`;
    }
    return CUT_BY_HASH.test(value)
      ? `${place} is cut at "#", which starts a comment. If the rest is part of it, put the value in single quotes.`
      : [];
  });
  return { variables, warnings };
}
