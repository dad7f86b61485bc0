#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Argument, Command } from 'commander';
import { SITE_ROLES } from '#model/accounts/permissions.ts';
import { LONGEST_KEY_DAYS } from '#model/sign-in/api-keys.ts';
import { TRANSFER_KINDS, type TransferKind } from '#model/transfer.ts';
import { Refusal } from '#server/base/refusal.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { storageFault } from '#server/base/storage-fault.ts';
import { VERSION } from '#server/base/version.ts';
import type { AdminOptions } from './commands/admin.ts';
import type { KeyOptions, ServiceAccountOptions } from './commands/service-account.ts';
import type { ImportOptions } from './commands/transfer.ts';
import { readEnvironment } from './read-settings.ts';
import { loadWithSmallHeap } from './small-heap.ts';

/** In the build, dist/client lies beside dist/server. */
const BUILT_CLIENT = fileURLToPath(new URL(/* @vite-ignore */ '../client', import.meta.url));

// The database and mail files hold personal details and live codes.
process.umask(0o077);

/** For an option that can be repeated. */
const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

// Each command is imported when it is run, so that a small one does not wait for the whole server to load.
const program = new Command('gatehouse')
  .description('Settings are GATEHOUSE_* environment variables, also read from .env.')
  .version(VERSION);

program
  .command('serve')
  .description('migrate the database and serve the portal')
  .action(async () => {
    const { serve } = await loadWithSmallHeap(() => import('./commands/serve.ts'));
    await serve(readEnvironment(), BUILT_CLIENT);
  });

const admin = program.command('admin').description('manage site admins');

admin
  .command('create')
  .description('make a site admin and print their enrolment link')
  .requiredOption('--username <username>')
  .requiredOption('--email <address>')
  .requiredOption('--first-name <name>')
  .requiredOption('--last-name <name>')
  .option('--print-token', 'print only an authentication token')
  .action(async (options: AdminOptions) =>
    (await import('./commands/admin.ts')).adminCreate(readEnvironment(), options),
  );

admin
  .command('recover')
  .description('let a site admin back in: unlock them, and replace their credential with a token')
  .requiredOption('--username <username>')
  .option('--print-token', 'print only an authentication token')
  .action(async (options: Pick<AdminOptions, 'username' | 'printToken'>) =>
    (await import('./commands/admin.ts')).adminRecover(readEnvironment(), options),
  );

const serviceAccount = program.command('service-account').description('manage accounts for scripts');

function keyCommand(name: string, description: string): Command {
  return serviceAccount
    .command(name)
    .description(description)
    .requiredOption('--username <username>')
    .option('--days <days>', 'how long the key lasts', String(LONGEST_KEY_DAYS))
    .option('--read-only', 'make a key that can change nothing')
    .option('--print-key', 'print only the key');
}

keyCommand('create', 'make a service account for the site, and print its first API key')
  .option('--role <role>', `a site role: ${SITE_ROLES.join(', ')}`)
  .option('--name <name>', 'what lists call it, if not its username')
  .action(async (options: ServiceAccountOptions) =>
    (await import('./commands/service-account.ts')).serviceAccountCreate(readEnvironment(), options),
  );

keyCommand('key', 'print another API key for a service account').action(async (options: KeyOptions) =>
  (await import('./commands/service-account.ts')).serviceAccountKey(readEnvironment(), options),
);

program
  .command('audit')
  .description('work with the audit log')
  .command('verify')
  .description('check the chain of records, and print its head')
  .option('--head <number:hash>', 'a head that an earlier run printed, which must still be in the chain')
  .action(async (options: { head?: string }) =>
    (await import('./commands/audit-verify.ts')).auditVerify(readEnvironment(), options),
  );

program
  .command('doctor')
  .description('try every configured service, and say what to fix')
  .action(async () => (await import('./commands/doctor.ts')).doctor(readEnvironment()));

program
  .command('import')
  .description('check a CSV file, then add the rows that the site lacks')
  .addArgument(new Argument('<kind>').choices(TRANSFER_KINDS))
  .argument('<file>')
  .option('--dry-run', 'check and count, and write nothing')
  .option('--invite', 'mail each new active account its enrolment link')
  .option(
    '--column <heading=column>',
    'read a heading as this column, or with nothing after = not at all; can be repeated',
    collect,
  )
  .option('--skip-problems', 'leave out the rows that have problems, and import the rest')
  .action(async (kind: TransferKind, file: string, options: ImportOptions) =>
    (await import('./commands/transfer.ts')).importCommand(readEnvironment(), kind, file, options),
  );

program
  .command('export')
  .description('write CSV to standard output')
  .addArgument(new Argument('<kind>').choices(TRANSFER_KINDS))
  .action(async (kind: TransferKind) =>
    (await import('./commands/transfer.ts')).exportCommand(readEnvironment(), kind),
  );

program
  .command('backup')
  .description('write a SQLite site, with its secret and assets, to one new file')
  .argument('<file>')
  .option('--recipient <key>', 'encrypt it to this age public key; can be repeated', collect)
  .action(async (file: string, options: { recipient?: string[] }) =>
    (await import('./commands/backup.ts')).backup(readEnvironment(), file, options.recipient),
  );

program
  .command('backup-key')
  .description('write a private key for encrypted backups to a new file, and print its public key')
  .argument('<file>')
  .action(async (file: string) => (await import('./commands/backup-encryption.ts')).backupKey(file));

program
  .command('restore')
  .description('make a site from a backup, where there is none')
  .argument('<file>')
  .option('--identity <file>', 'the file with the private key of an encrypted backup')
  .action(async (file: string, options: { identity?: string }) =>
    (await import('./commands/restore.ts')).restore(readEnvironment(), file, options.identity),
  );

program
  .command('secret')
  .description("work with the site's secret")
  .command('rotate')
  .description('replace it with a new one, or with GATEHOUSE_NEXT_SECRET where it is a setting')
  .action(async () => (await import('./commands/secret-rotate.ts')).secretRotate(readEnvironment()));

program
  .command('move-to-postgres')
  .description('copy a stopped SQLite site into an empty PostgreSQL database')
  .argument('<url>')
  .action(async (url: string) =>
    (await import('./commands/move-to-postgres.ts')).moveToPostgres(readEnvironment(), url),
  );

try {
  await program.parseAsync();
} catch (error) {
  const fault = storageFault(error);
  if (fault) console.error(`Could not write: ${fault}.`);
  else if (error instanceof StartupError || error instanceof Refusal) console.error(error.message);
  else throw error;
  process.exitCode = 1;
}
