import { expect, test } from 'vitest';
import { parseEnvFile } from '#server/cli/env-file.ts';

const CLEAN = 'GATEHOUSE_BRAND=Café\nGATEHOUSE_PORT=81\n';

test.for(
  Object.entries({
    'a byte-order mark': Buffer.from(`\uFEFF${CLEAN}`),
    'UTF-16, as PowerShell writes it': Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'Windows-1252': Buffer.from(CLEAN, 'latin1'),
    'old Mac line ends': Buffer.from(CLEAN.replaceAll('\n', '\r')),
    'indented comments and lines of spaces': Buffer.from(CLEAN.replace('\n', ' # Ours\n  # The port\n  \n')),
  }),
)('a .env with %s gives every setting', ([, bytes]) => {
  expect(parseEnvFile(bytes)).toEqual({
    variables: { GATEHOUSE_BRAND: 'Café', GATEHOUSE_PORT: '81' },
    warnings: [],
  });
});

test('a value that a # cuts is warned of without being quoted, and one in quotes is whole', () => {
  const { variables, warnings } = parseEnvFile(
    Buffer.from("GATEHOUSE_RADIUS_SECRET='a#b'\nGATEHOUSE_LDAP_PASSWORD=hunter#2\n"),
  );
  expect(variables).toEqual({ GATEHOUSE_RADIUS_SECRET: 'a#b', GATEHOUSE_LDAP_PASSWORD: 'hunter' });
  expect(warnings).toEqual([expect.stringMatching(/^\.env, line 2: GATEHOUSE_LDAP_PASSWORD is cut at "#"/)]);
  expect(warnings.join()).not.toContain('hunter');
});

test('a setting that an open quote swallows is warned of', () => {
  const { warnings } = parseEnvFile(Buffer.from('GATEHOUSE_BRAND="Forge\nGATEHOUSE_HOST="::1"\n'));
  expect(warnings).toEqual([expect.stringMatching(/^\.env, line 2: GATEHOUSE_HOST is not read/)]);
});
