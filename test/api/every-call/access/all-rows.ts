import type { MAP_CALLS } from '#test/support/map-calls.ts';
import { startSite } from '#test/support/site.ts';
import { accessTokensRows } from './access-tokens.ts';
import { accountAdministrationRows } from './account-administration.ts';
import { accountsRows } from './accounts.ts';
import { applicationsRows } from './applications.ts';
import { archivingRows } from './archiving.ts';
import { erasureRows } from './erasure.ts';
import { factorsRows } from './factors.ts';
import { groupsRows } from './groups.ts';
import { invitationRows } from './invitations.ts';
import { mailingListsRows } from './mailing-lists.ts';
import { noticesRows } from './notices.ts';
import { oversightRows } from './oversight.ts';
import { overviewRows } from './overview.ts';
import { requestsRows } from './requests.ts';
import { reviewRows } from './reviews.ts';
import type { AccessRow } from './row.ts';
import { selfServiceRows } from './self-service.ts';
import { serviceAccountsRows } from './service-accounts.ts';
import { serviceRows } from './services.ts';
import { sessionsRows } from './sessions.ts';
import { signInMethodsRows } from './sign-in-methods.ts';
import { siteRows } from './site.ts';
import { subscriptionsRows } from './subscriptions.ts';
import { syncRows } from './sync.ts';
import { transferRows } from './transfer.ts';
import { verificationRows } from './verification.ts';
import { webhookRows } from './webhooks.ts';

export const ROWS = [
  siteRows,
  sessionsRows,
  signInMethodsRows,
  factorsRows,
  verificationRows,
  applicationsRows,
  requestsRows,
  accountAdministrationRows,
  erasureRows,
  selfServiceRows,
  subscriptionsRows,
  syncRows,
  webhookRows,
  reviewRows,
  serviceRows,
  accessTokensRows,
  transferRows,
  groupsRows,
  archivingRows,
  invitationRows,
  noticesRows,
  mailingListsRows,
  oversightRows,
  overviewRows,
  accountsRows,
  serviceAccountsRows,
].flat();

export const isAbout = (row: AccessRow, call: (typeof MAP_CALLS)[number]) =>
  row.entry === call.entry && row.kind === call.kind;

export async function siteFor(row: AccessRow) {
  const settings = typeof row.settings === 'function' ? await row.settings() : row.settings;
  return startSite({
    settings: { BOT_CHALLENGE: 'off', RATE_LIMIT: 'off', ...settings },
    adapters: row.adapters,
  });
}
