import { counted } from '#model/counted.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { failedTo } from '#server/cli/failures.ts';
import { withCore } from '#server/cli/open-core.ts';
import { isPostgresExposed, POSTGRES_TLS_ADVICE } from '#server/cli/plain-connections.ts';
import { type Environment, parseSettings } from '#server/cli/read-settings.ts';
import { refuseMissingSite } from '#server/cli/site-presence.ts';
import { secretFile } from '#server/cli/site-secret.ts';
import { copyToPostgres } from '#server/store/db/copy-to-postgres.ts';
import { isSqliteUrl, openDatabase } from '#server/store/db/database.ts';
import { takeSoleUse } from '#server/store/db/sqlite-file.ts';

export async function moveToPostgres(environment: Environment, url: string): Promise<void> {
  const settings = parseSettings(environment);
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new StartupError('The URL must start with postgres:// or postgresql://.');
  if (!isSqliteUrl(settings.DATABASE_URL)) {
    throw new StartupError('GATEHOUSE_DATABASE_URL names PostgreSQL already. Set it after the move.');
  }
  if (settings.HARDENED && isPostgresExposed(url))
    throw new StartupError(
      `The URL does not insist on TLS, and this site is hardened. ${POSTGRES_TLS_ADVICE}`,
    );
  refuseMissingSite(settings);

  const copied = await withCore(settings, async ({ db }) => {
    if (!(await takeSoleUse(db))) {
      throw new StartupError(
        'The site is running. Stop it first, or what it writes next would be left behind.',
      );
    }
    const target = await openDatabase(url, () => undefined);
    return copyToPostgres(db, target).finally(() => target.destroy());
  }).catch(failedTo('move the site'));

  const secret = settings.SECRET ? '' : ` and GATEHOUSE_SECRET to the content of ${secretFile(settings)}`;
  console.log(
    `Copied ${counted(copied, 'row')}. Set GATEHOUSE_DATABASE_URL to that database${secret}, then start the site.`,
  );
}
