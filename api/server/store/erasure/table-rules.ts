import type { Selectable } from 'kysely';
import type { Tables } from '#server/store/tables.ts';

export type Column<Table extends keyof Tables> = keyof Selectable<Tables[Table]> & string;

/** Times and days are left out, as are columns that can only hold one of a few fixed words. */
type TextColumn<Table extends keyof Tables> = {
  [Name in Column<Table>]: string extends Selectable<Tables[Table]>[Name] ? Name : never;
}[Column<Table>] extends infer Name
  ? Exclude<Name, `${string}_at` | `${string}_on`>
  : never;

/** What an erasure does about a column. */
type Treatment =
  /** It tells nothing about a person but their username: an id, a hash, or the description of a group. */
  | 'kept'
  /** It is personal, and goes with the rows that `deleteBy` finds. */
  | 'deleted'
  /** Free text. It is blanked in the rows that `proseBy` finds, and loses the person's name and addresses in all others. */
  | 'prose'
  /** It is personal, and a step of its own in `erasure/` clears it. */
  | 'own-step';

/** What a column holds that ties its row to a person. An address is in lower case. */
export type Tie = 'account' | 'username' | 'request' | 'any-address' | 'account-address';
/** A row is the person's if any one of these holds. */
export type Ties<Name extends string = string> = Partial<Record<Name, Tie>>;

export const OWN_ROWS = { account_id: 'account' } as const;

interface TableRules<Table extends keyof Tables> {
  columns: Record<TextColumn<Table> & string, Treatment>;
  deleteBy?: Ties<Column<Table>>;
  /** The rows whose free text is by or about the person. A table with prose needs a numeric `id`. */
  proseBy?: Ties<Column<Table>>;
  /** What is left of a text that is blanked, where that is more than the mark. */
  blank?: (text: string) => string;
  /** A section of the member's download: these columns of the rows whose `by` is their account's id. */
  download?: { as: string; by: Column<Table>; columns: Column<Table>[] };
}

export type RulesByTable = { [Table in keyof Tables]: TableRules<Table> };
