import { emailKey } from '#model/accounts/person-fields.ts';
import { withoutSponsorNote } from '#model/accounts/sponsor.ts';
import type { Configuration } from '#model/configuration.ts';
import { type AuthenticationType, methodWithoutRequest } from '#model/sign-in/authentication.ts';
import { hashSecret } from '#server/base/secrets.ts';
import { creationDetails } from '#server/changes/accounts/create-account.ts';
import { ADDRESS_OF_LIST, ADDRESS_OF_RETIRED_LIST } from '#server/changes/lists/mailing-lists.ts';
import type { Change, Reader } from '#server/core/change.ts';
import { staggeredRenewal } from '#server/policy/renewal.ts';
import { asOf } from '#server/store/access/account-end.ts';
import { type AccountRow, newAccountColumns } from '#server/store/accounts/accounts.ts';
import { type AddressClaim, claimsOnAddresses, claimsOnUsernames } from '#server/store/site/claims.ts';
import { accountsAfter, accountsByUsername } from '#server/store/transfer/bulk-reads.ts';
import { insertAccounts, insertAll } from '#server/store/transfer/bulk-writes.ts';
import {
  accountColumns,
  type AccountLine,
  contactDetailsOf,
  HELPER_COLUMNS,
  lineOf,
} from './account-columns.ts';
import { statusAmender } from './account-status.ts';
import { differences, IMPORTED, type KindOfRecord, type Verdict } from './kind.ts';
import { serviceAccountProblem } from './people.ts';

/** `status_source` is the cell that decided the status. */
type ImportedLine = AccountLine & { status_source?: string };
type AccountVerdict = Verdict<AccountLine, ImportedLine>;

const RESERVED = 'An open request has asked for this. Decide that request first.';

function methodOf(
  line: AccountLine,
  { supportedAuthentications: supported }: Configuration,
): AuthenticationType {
  return line.authentication_type || methodWithoutRequest(supported);
}

/** With another address it may be another person, who would get this one's memberships from the next file. */
function againstExisting(line: AccountLine, account: AccountRow): AccountVerdict {
  if (account.kind === 'service') return { problems: { username: serviceAccountProblem(account) } };
  if (account.erased_at !== null)
    return { problems: { username: `${line.username} has been erased. Take this row out of the file.` } };
  if (account.status === 'closed' && line.status !== 'closed') {
    return {
      problems: { username: `${line.username} belongs to a closed account, and is never used again.` },
    };
  }
  if (account.email_key !== emailKey(line.email)) {
    return {
      problems: {
        username: `${line.username} already belongs to an account with the address ${account.email}.`,
      },
    };
  }
  return { notes: differences<AccountLine>({ ...line, email: '' }, lineOf(account)) };
}

function addressProblem([claim]: AddressClaim[] = []): string | false {
  if (!claim) return false;
  const problems: Record<AddressClaim['by'], string> = {
    account: `This address already belongs to ${claim.holder}.`,
    list: ADDRESS_OF_LIST,
    'retired-list': ADDRESS_OF_RETIRED_LIST,
    application: RESERVED,
    'email-change': RESERVED,
  };
  return problems[claim.by];
}

async function review({ db, site }: Reader, lines: AccountLine[]): Promise<AccountVerdict[]> {
  const usernames = lines.map(({ username }) => username);
  const emails = lines.map(({ email }) => emailKey(email));
  const existing = await accountsByUsername(db, usernames);
  const nameClaims = await claimsOnUsernames(db, usernames);
  const addressClaims = await claimsOnAddresses(db, emails);

  return lines.map((line) => {
    const account = existing.get(line.username);
    if (account) return againstExisting(line, account);
    const method = methodOf(line, site);
    const isOpen = line.status !== 'closed';
    return {
      add: line,
      problems: {
        username: nameClaims.has(line.username) && RESERVED,
        email: isOpen && addressProblem(addressClaims.get(emailKey(line.email))),
        authentication_type:
          isOpen &&
          !site.supportedAuthentications[method] &&
          `This site does not support ${method} authentication.`,
      },
    };
  });
}

/** From the username, so that the spread is even however the people are split over files. */
function stableNumberFor({ username }: AccountLine): number {
  return Number.parseInt(hashSecret(username).slice(0, 8), 16);
}

function historyOf({ status, status_source }: ImportedLine): string {
  const imported = 'The account was imported from a file.';
  return status && status !== 'active'
    ? `${imported} It is ${status} because the file has ${status_source}.`
    : imported;
}

async function add(change: Change, lines: ImportedLine[], { invite }: { invite: boolean }): Promise<void> {
  const { db, now, site } = change;
  const columns = lines.map((line) => {
    const details = {
      ...line,
      ...(line.sponsor === '' && withoutSponsorNote(line.reason)),
      contactDetails: contactDetailsOf(line),
      authenticationType: methodOf(line, site),
    };
    return {
      ...newAccountColumns(details, now, staggeredRenewal(change, stableNumberFor(line))),
      ends_on: line.ends_on || null,
      status: line.status || 'active',
    };
  });
  const created = await insertAccounts(db, columns);
  const comments = new Map(lines.map((line) => [line.username, historyOf(line)]));
  await insertAll(
    db,
    'account_updates',
    created.map(({ id, username, status }) => ({
      account_id: id,
      account_status: status,
      author: change.author,
      comment: comments.get(username) ?? '',
      created_at: now.toISOString(),
    })),
  );
  for (const account of created) {
    const { id, username, status, ends_on } = account;
    change.audit({
      action: 'account.created',
      subject: username,
      details: { ...creationDetails(account), status, ...(ends_on && { ends_on }), ...IMPORTED },
    });
    if (invite && status === 'active') change.enqueue('mail-enrolment', { accountId: id, imported: true });
  }
}

export const accounts: KindOfRecord<AccountLine, ImportedLine> = {
  columns: accountColumns,
  helperColumns: HELPER_COLUMNS,
  amender: statusAmender,
  keys: ({ username, email, status }) => ({ username, email: status !== 'closed' && emailKey(email) }),
  review,
  traits: ({ status, ends_on }) => [status || 'active', ends_on !== '' && 'with an end date'],
  add,
  async list({ db, now }, after, limit) {
    const rows = await accountsAfter(db, after.accountId, limit);
    return rows.map((account) => ({
      cells: lineOf(asOf(account, now)),
      position: { groupId: '', accountId: account.id },
    }));
  },
};
