/** The column types that the two databases spell differently. */
export interface ColumnTypes {
  id: string;
  text: string;
}

/** Statements that both databases accept. */
export type Migration = (types: ColumnTypes) => string[];
