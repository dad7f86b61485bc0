import * as v from 'valibot';
import type { AccountStatus } from '#model/accounts/account.ts';
import { dayOf } from '#model/days.ts';
import type { ColumnChoice } from '#model/transfer.ts';
import { type Headings, NO, oneOf, quoted, spelling, withoutZeroFraction, YES } from './columns.ts';
import type { Header } from './find-header.ts';
import { type Reading, textOf } from './row-reader.ts';
import { meansNever, possibleDays } from './written-days.ts';

// Directories say in many ways that someone may not sign in. Every such column counts, and the strictest wins.

const SHUT_OUT = 'disabled,inactive,suspended,deactivated,deprovisioned,terminated,blocked,locked out';

export const statusWord = oneOf<AccountStatus>({
  // All but the first are Okta's, for someone who is let in once they have set a password.
  active: `${YES},enabled,provisioned,pending user action,recovery,password reset,password expired`,
  locked: `${NO},${SHUT_OUT},staged,archived,expired`,
  closed: 'deleted',
});

export const STATUS_COLUMNS: Record<string, Headings> = {
  enabled: {
    isRepeatable: true,
    also: 'active,is active,is enabled,account enabled,account active,user enabled,user active,login enabled,sign in allowed',
  },
  disabled: {
    isRepeatable: true,
    also: [
      SHUT_OUT,
      'locked,archived,deleted,is disabled,is suspended,is locked,is blocked,is archived,is deleted',
      'account disabled,account locked,block credential,block sign in,sign in blocked',
      'deletedDateTime,soft deletion time stamp,nsAccountLock,pwdAccountLockedTime',
    ].join(),
  },
  user_account_control: {},
  account_expires: { isRepeatable: true, also: 'AccountExpirationDate,account expiry,termination date' },
};

const NOT_SET = new Set(`${NO},none,null,never,n/a,active,enabled,allowed,unlocked`.split(',').map(spelling));
/** ACCOUNTDISABLE and LOCKOUT. */
const DISABLING_FLAGS = 0x2 | 0x10;
/** Windows counts tenths of a microsecond from 1601. */
const windowsTime = (time: Date): number => (time.getTime() - Date.UTC(1601, 0)) * 10_000;

type Sign = (cell: string, now: Date) => AccountStatus | { problem: string };

const fromWord: Sign = (cell) => {
  const result = v.safeParse(statusWord, cell);
  return result.success ? result.output : { problem: result.issues[0].message };
};

const fromExpiry: Sign = (cell, now) => {
  const ticks = Number(cell.replace(',', '.'));
  if (ticks === 0 || meansNever(cell)) return 'active';
  if (ticks > windowsTime(new Date(0))) return ticks <= windowsTime(now) ? 'locked' : 'active';
  const havePassed = new Set(possibleDays(cell).map(({ day }) => day <= dayOf(now)));
  if (havePassed.size === 1) return havePassed.has(true) ? 'locked' : 'active';
  return {
    problem: `${quoted(cell)} does not tell whether the account has expired. Write it as YYYY-MM-DD.`,
  };
};

/** By column name. None is given a blank cell. */
const SIGNS: Record<string, Sign> = {
  status: fromWord,
  enabled: fromWord,
  // It holds a yes, or the time since when.
  disabled: (cell) =>
    cell === '-' || NOT_SET.has(spelling(withoutZeroFraction(cell))) ? 'active' : 'locked',
  user_account_control(cell) {
    if (!Number.isInteger(Number(cell))) return { problem: `${quoted(cell)} is not a number, such as 512` };
    return Number(cell) & DISABLING_FLAGS ? 'locked' : 'active';
  },
  account_expires: fromExpiry,
};

const SAYS_SHUT_OUT = new RegExp(`^(?:${SHUT_OUT.replaceAll(',', '|')})$`, 'i');
const ABOUT_A_FEATURE = /mfa|2fa|2sv|otp|factor|step|sync|licen|mail|password/i;

const fromUnknownColumn = (cell: string): ReturnType<Sign> | undefined =>
  SAYS_SHUT_OUT.test(cell)
    ? {
        problem: `${quoted(cell)} may mean that this person is disabled. Import the column as status, or choose not to import it.`,
      }
    : undefined;

const STRICTNESS = ['', 'active', 'locked', 'closed'];

/** Sets a row's `status`, and in `status_source` the cell that decided it. */
export function statusAmender(
  { headings, names }: Header,
  { now, choices }: { now: Date; choices: ColumnChoice[] },
): (cells: string[], reading: Reading) => void {
  const all = headings.map((heading, index) => ({ heading, index, name: names[index] ?? '' }));
  const known = all.flatMap((column) => {
    const sign = SIGNS[column.name];
    return sign ? { ...column, sign } : [];
  });
  const chosen = new Set(choices.filter(({ is_default }) => !is_default).map(({ heading }) => heading));
  // In some exports, "state" is the account's.
  const suspects = all
    .filter(({ name, heading }) => heading && (name === '' || name === 'state'))
    .filter(({ heading }) => !chosen.has(heading) && !ABOUT_A_FEATURE.test(heading))
    .map((column) => ({ ...column, sign: fromUnknownColumn }));
  const columns = known.length > 0 ? known : suspects;

  return (cells, { values, problems }) => {
    let strictest = '';
    for (const { heading, index, sign } of columns) {
      const cell = textOf(cells[index]);
      const status = cell ? sign(cell, now) : undefined;
      if (typeof status === 'object') problems.push({ column: heading, cause: status.problem });
      else if (status && STRICTNESS.indexOf(status) > STRICTNESS.indexOf(strictest)) {
        strictest = status;
        if (status !== 'active') values.status_source = `${quoted(cell)} under ${quoted(heading)}`;
      }
    }
    const { ends_on } = values;
    const hasEnded = typeof ends_on === 'string' && ends_on !== '' && ends_on <= dayOf(now);
    if (hasEnded && STRICTNESS.indexOf(strictest) < STRICTNESS.indexOf('locked')) {
      strictest = 'locked';
      values.status_source = `the end date ${ends_on}`;
    }
    values.status = strictest;
  };
}
