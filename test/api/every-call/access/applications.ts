import { application, mailedCode } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import { type AccessRow, everyone, type Scene } from './row.ts';

const filledForm = ({ username, email }: Scene) => ({ input: application({ username, email }) });

async function withoutCode({ site, username, email }: Scene) {
  const id = await applyAs(site, username);
  await site.db.updateTable('requests').set({ status: 'incomplete' }).where('id', '=', id).execute();
  return { input: { username, email, comment: 'My answer' } };
}

async function withCode(scene: Scene) {
  return { ...(await withoutCode(scene)), bearer: await mailedCode(scene.site, scene.email, 'status') };
}

export const applicationsRows: AccessRow[] = [
  { entry: 'validateApplication', arrange: filledForm, expected: everyone(200) },
  { entry: 'applyForAccount', arrange: filledForm, expected: everyone(200) },
  { entry: 'applyWithCertificate', when: 'on a token site', arrange: filledForm, expected: everyone(403) },
  { entry: 'getApplicationStatus', when: 'with the code', arrange: withCode, expected: everyone(200) },
  { entry: 'getApplicationStatus', when: 'without the code', arrange: withoutCode, expected: everyone(401) },
  { entry: 'answerQuestion', when: 'with the code', arrange: withCode, expected: everyone(200) },
  { entry: 'answerQuestion', when: 'without the code', arrange: withoutCode, expected: everyone(401) },
];
