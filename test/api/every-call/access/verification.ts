import { addAccount, mailedCode } from '#test/support/personas.ts';
import { applyAs, confirmationSecret } from '#test/support/scenes/arrange.ts';
import { type AccessRow, everyone, type Scene } from './row.ts';

async function withoutCode({ site, username, email }: Scene) {
  await addAccount(site, { username });
  return { input: { email } };
}

async function withCode(scene: Scene) {
  return { ...(await withoutCode(scene)), bearer: await mailedCode(scene.site, scene.email, 'reset') };
}

export const verificationRows: AccessRow[] = [
  { entry: 'sendCode', arrange: withoutCode, expected: everyone(200) },
  { entry: 'verifyCode', when: 'with the code', arrange: withCode, expected: everyone(200) },
  { entry: 'verifyCode', when: 'without the code', arrange: withoutCode, expected: everyone(401) },
  { entry: 'generateToken', when: 'with the code', arrange: withCode, expected: everyone(200) },
  { entry: 'generateToken', when: 'without the code', arrange: withoutCode, expected: everyone(401) },
  {
    entry: 'confirmEmail',
    when: 'with the link',
    async arrange({ site, username, email }) {
      await applyAs(site, username);
      return { input: { secret: await confirmationSecret(site, email) } };
    },
    expected: everyone(200),
  },
  {
    entry: 'confirmEmail',
    when: 'without the link',
    arrange: () => ({ input: { secret: 'a guess' } }),
    expected: everyone(403),
  },
];
