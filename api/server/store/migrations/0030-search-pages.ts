import type { Migration } from './migration.ts';

// SQLite merges a search index a fixed number of pages at a time, inside whichever write comes next.
// Smaller pages make that write shorter, and every other change waits for it.
export const searchPages: Migration = (_types, database) =>
  database === 'sqlite'
    ? ['account_trigrams', 'account_pairs'].map(
        (index) => `insert into ${index} (${index}, rank) values ('pgsz', 1000)`,
      )
    : [];
