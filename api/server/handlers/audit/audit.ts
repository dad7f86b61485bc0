import type { auditMap } from '#map/audit.ts';
import { auditSentence, redactionSentence } from '#model/audit/audit-sentences.ts';
import type { AuditEntry, AuditFilter } from '#model/audit/audit.ts';
import { endOf, startOf } from '#model/days.ts';
import { groupName } from '#model/groups/group-names.ts';
import { invalidInput } from '#server/base/refusal.ts';
import { namedAccount } from '#server/handlers/accounts/named-account.ts';
import { type CsvColumns, csvPart } from '#server/handlers/export-part.ts';
import type { Handlers } from '#server/handlers/handler.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { type AuditRow, withDetails } from '#server/store/audit/audit-log.ts';
import { findRecords, rareRecordsOfGroups, recordsAboutAdmins } from '#server/store/audit/audit-search.ts';
import { type RedactionHistory, redactionsOf } from '#server/store/audit/redactions.ts';
import { asPage, fold, mapPage, wordsOf } from '#server/store/db/search.ts';
import { findGroup } from '#server/store/groups/groups.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { explainAccess } from './explain-access.ts';
import { allows, grantsAmong, MEMBERSHIP_ACTIONS, type MembershipRecord } from './present-grant.ts';

const RECORDS_PER_PART = 1000;

const COLUMNS: CsvColumns<{ stored: AuditRow; entry: AuditEntry }> = {
  sequence: ({ entry }) => entry.id,
  time: ({ entry }) => entry.time,
  sentence: ({ entry }) => [entry.sentence, ...entry.redactions.map(redactionSentence)].join(' '),
  actor: ({ entry }) => entry.actor,
  source: ({ entry }) => entry.source,
  action: ({ entry }) => entry.action,
  subject: ({ entry }) => entry.subject,
  group: ({ entry }) => entry.group,
  details: ({ stored }) => stored.details,
  hash: ({ stored }) => stored.hash,
};

function presentRecord(record: AuditRow, history: RedactionHistory = []): AuditEntry {
  const { sequence: id, recorded_at: time, actor, source, action, subject, group_id: group } = record;
  const facts = { actor, source, action, subject, group, details: withDetails(record).details };
  const redactions = history
    .filter((redaction) => redaction !== undefined)
    .map(({ announcement: { sequence, actor: by, recorded_at }, fields }) => ({
      record: sequence,
      by,
      time: recorded_at,
      fields: [...fields],
    }));
  return { id, time, ...facts, sentence: auditSentence(facts), redactions };
}

/** A group's id may be typed in any case, and is recorded in its own. */
async function withGroupId<Filter extends AuditFilter>(db: Db, filter: Filter): Promise<Filter> {
  const group = filter.group ? await findGroup(db, filter.group) : undefined;
  return { ...filter, group: group?.id ?? filter.group };
}

/** Pairs each record that made someone an admin with the one that ended it. */
async function adminTerms(
  { db, site }: Moment,
  groupId: string,
): Promise<{ start: MembershipRecord; until: string | null }[]> {
  const admin = groupName(groupId, 'admin');
  const terms: { start: MembershipRecord; until: string | null }[] = [];
  for (const record of await recordsAboutAdmins(db, groupId, MEMBERSHIP_ACTIONS)) {
    if (allows(record, 'before', admin, site) === allows(record, 'after', admin, site)) continue;
    const running = terms.findLast(({ start, until }) => start.subject === record.subject && until === null);
    if (allows(record, 'after', admin, site)) terms.push({ start: record, until: null });
    else if (running) running.until = record.recorded_at;
  }
  return terms;
}

/** Whether the group was archived from before the day began until after it ended. */
async function wasArchivedAllDay(db: Db, groupId: string, day: string): Promise<boolean> {
  const records = await rareRecordsOfGroups(db, [groupId], ['group.archived', 'group.restored']);
  const last = records.findLast(({ recorded_at }) => recorded_at <= endOf(day));
  return last?.action === 'group.archived' && last.recorded_at < startOf(day);
}

export const auditHandlers: Handlers<typeof auditMap> = {
  async searchAuditLog({ db, input }) {
    const stretch = { skip: input.start_index, take: input.max_results + 1 };
    const page = asPage(await findRecords(db, await withGroupId(db, input), stretch), { ...input, term: '' });
    const redactions = await redactionsOf(
      db,
      page.rows.filter(({ is_redacted }) => is_redacted),
    );
    return mapPage(page, (record) => presentRecord(record, redactions.get(record.sequence)));
  },

  async exportAuditLog({ db, input, change: open }) {
    const records = await findRecords(db, await withGroupId(db, input), { skip: 0, take: RECORDS_PER_PART });
    const redactions = await redactionsOf(db, records);
    // Each part, because a caller can start at any.
    const { after } = input;
    const action = after === undefined ? 'audit.exported' : 'audit.export-continued';
    await open(async (change) => change.audit({ action, details: input }));
    const rows = records.map((stored) => ({
      stored,
      entry: presentRecord(stored, redactions.get(stored.sequence)),
    }));
    return {
      csv: csvPart(COLUMNS, rows, after === undefined),
      next: records[RECORDS_PER_PART - 1]?.sequence ?? null,
    };
  },

  async listAdminsOnDay(call) {
    const { db, actor, input } = call;
    const group = await findGroup(db, input.group);
    if (!group) throw invalidInput({ group: `There is no group ${input.group}.` });
    if (await wasArchivedAllDay(db, group.id, input.day)) return { rows: [] };
    const terms = (await adminTerms(call, group.id)).filter(
      ({ start, until }) =>
        start.recorded_at <= endOf(input.day) && (until === null || until >= startOf(input.day)),
    );
    const grantOf = await grantsAmong(
      db,
      actor,
      terms.map(({ start }) => start),
    );
    return {
      rows: terms.map(({ start, until }) => ({
        id: start.sequence,
        username: start.subject ?? '',
        until: until ?? group.archived_at ?? null,
        ...grantOf(start),
      })),
    };
  },

  async explainAccess(call) {
    const { username, term, start_index: start, max_results } = call.input;
    const words = wordsOf(term);
    const account = await namedAccount(call.db, username);
    const rows = (await explainAccess(call, call.actor, account)).filter((row) =>
      words.every((word) => fold(row.name, row.through ?? '', ...row.implies).includes(word)),
    );
    return {
      rows: rows.slice(start, start + max_results),
      has_more_results: rows.length > start + max_results,
      account_status: statusAt(account, call.now),
      account_ends_on: account.ends_on,
    };
  },
};
