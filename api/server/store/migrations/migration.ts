/** The column types that the two databases spell differently. */
export interface ColumnTypes {
  id: string;
  text: string;
}

/** Statements that both databases accept, unless the migration asks which it is on. */
export type Migration = (types: ColumnTypes, database: 'sqlite' | 'postgres') => string[];
