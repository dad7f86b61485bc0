import { expect } from '@playwright/test';
import { createAdmin } from './browser/browser.ts';
import type { Caller } from './caller.ts';
import type { SmtpListener } from './doubles/smtp-listener.ts';
import { codeIn } from './mailbox.ts';
import { application } from './personas.ts';
import type { ServerProcess } from './programs/server-process.ts';

export async function approveNewest(admin: Caller, kind: string) {
  const { id } = (await admin.get(`/requests/${kind}`)).body.rows.at(-1);
  expect((await admin.post(`/requests/${kind}/${id}/approved`)).status).toBe(200);
}

/** The admin Ada and the approved member Zoë, made through the API. Each is a signed-in caller with their token. */
export async function adminAndMember(portal: ServerProcess, smtp: SmtpListener) {
  const ada = Object.assign(portal.visitor(), { token: await createAdmin(portal) });
  await ada.signIn('ada', ada.token);
  const zoe = portal.visitor();
  await zoe.postSolved('/requests/new', application({ sponsorEmail: 'sponsor@example.org' }));
  await approveNewest(ada, 'new');
  const bearer = codeIn(await smtp.waitForMail('zoe@example.org', 'approved'));
  const token: string = (await zoe.post('/accounts/credentials/reset', {}, { bearer })).body.ok;
  await zoe.signIn('zoe', token);
  return { ada, zoe: Object.assign(zoe, { token }) };
}
