import { secretFromFragment } from '#model/sign-in/codes.ts';
import { mintSetUpLink } from '#server/changes/accounts/set-up-link.ts';
import { type AccessRow, everyone, type Scene } from './row.ts';

const identity = ({ username, email }: Scene) => ({ username, email, first_name: 'Ida', last_name: 'First' });

async function setUpSecret({ site }: Scene) {
  await site.db.deleteFrom('account_roles').where('role', '=', 'site-admin').execute();
  return secretFromFragment(new URL(String(await mintSetUpLink(site.core))).hash);
}

export const siteRows: AccessRow[] = [
  { entry: 'getConfiguration', expected: everyone(200) },
  { entry: 'getBotChallenge', expected: everyone(200) },
  {
    entry: 'checkSetUpLink',
    when: 'without the link',
    arrange: () => ({ input: { secret: 'a guess' } }),
    expected: everyone(403),
  },
  {
    entry: 'checkSetUpLink',
    when: 'with the link, while there is no admin',
    arrange: async (scene) => ({ input: { secret: await setUpSecret(scene) } }),
    expected: everyone(200),
  },
  {
    entry: 'setUpSite',
    when: 'without the link',
    arrange: (scene) => ({ input: { ...identity(scene), secret: 'a guess' } }),
    expected: everyone(403),
  },
  {
    entry: 'setUpSite',
    when: 'with the link, while there is no admin',
    arrange: async (scene) => ({ input: { ...identity(scene), secret: await setUpSecret(scene) } }),
    expected: everyone(200),
  },
];
