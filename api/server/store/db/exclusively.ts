import { CompiledQuery } from 'kysely';
import { Refusal } from '#server/base/refusal.ts';
import type { Db } from '#server/store/tables.ts';
import { isPostgres } from './database.ts';

const WRITE_LOCK_ID = 0x67617465;

/**
 * With a time limit, so that a node that freezes in its transaction does not hold the lock for good. The compiler
 * is turned off again here, because behind a pooler the connection's own setting does not hold.
 */
const TAKE_WRITE_LOCK = CompiledQuery.raw(
  `select set_config('idle_in_transaction_session_timeout', '30s', true), set_config('jit', 'off', true),
    pg_advisory_xact_lock(${WRITE_LOCK_ID})`,
);
/** Never released, which saves a statement: the name means the newest savepoint that has it. */
const SAVEPOINT = CompiledQuery.raw('savepoint turn');
const UNDO = CompiledQuery.raw('rollback to savepoint turn');

/** Past 64 savepoints in one transaction, PostgreSQL slows every other one down. */
const MOST_TOGETHER = 50;
/** Work that is done waits about this long at most for the work that shares its commit, plus the last of it. */
const LONGEST_TOGETHER_MS = 25;

/** `commitNext` makes it the last work of its transaction. */
type Work<Result> = (tx: Db, commitNext: () => void) => Promise<Result>;

interface Turn {
  /** Gives what tells the caller of the result. */
  run: Work<() => void>;
  fail: (error: unknown) => void;
}

/** Fails only when the transaction is lost, as to a full disk. All who share it are told why, never another's refusal. */
async function undoTurn(tx: Db, turnsError: unknown): Promise<void> {
  try {
    await tx.executeQuery(UNDO);
  } catch (error) {
    throw turnsError instanceof Refusal ? error : turnsError;
  }
}

/** Runs the first of `waiting`, and more while they are quick, in one transaction. Removes those that it ran. */
async function commitTogether(db: Db, waiting: [Turn, ...Turn[]]): Promise<void> {
  // Fixed now, or a quick turn could wait for two batches of long work: the one before it and the one after.
  const together = waiting.slice(0, MOST_TOGETHER);
  const [first] = waiting;
  const started = [first];
  const answers: (() => void)[] = [];
  try {
    await db.transaction().execute(async (tx) => {
      // SQLite took its lock with BEGIN IMMEDIATE.
      if (isPostgres(db)) await tx.executeQuery(TAKE_WRITE_LOCK);
      let commitAt = performance.now() + LONGEST_TOGETHER_MS;
      const commitNext = (): void => void (commitAt = 0);
      for (const turn of together) {
        if (turn !== first) started.push(turn);
        try {
          const answer = await turn.run(tx, commitNext);
          // The next turn is undone to this savepoint. It fails if a write that this turn sent ahead has failed.
          // A lone turn learns that from the commit.
          if (together.length > 1) await tx.executeQuery(SAVEPOINT);
          answers.push(answer);
        } catch (error) {
          // Nothing else is lost with the first.
          if (turn === first) throw error;
          await undoTurn(tx, error);
          answers.push(() => turn.fail(error));
        }
        if (performance.now() > commitAt) return;
      }
    });
    // Refusals wait for the commit too, as they may rest on what an earlier turn wrote.
    for (const answer of answers) answer();
  } catch (error) {
    for (const turn of started) turn.fail(error);
  }
  waiting.splice(0, started.length);
}

const queues = new WeakMap<Db, Turn[]>();
const lastCommits = new WeakMap<Db, Promise<void>>();

async function workThrough(db: Db, first: Turn): Promise<void> {
  const waiting: [Turn, ...Turn[]] = [first];
  queues.set(db, waiting);
  while (waiting.length > 0) {
    lastCommits.set(db, commitTogether(db, waiting));
    await commitInHand(db);
  }
  queues.delete(db);
}

/** Waits for the transaction that this node has open, if it has one. */
export async function commitInHand(db: Db): Promise<void> {
  await lastCommits.get(db);
}

/**
 * Runs `work` in a transaction while no other such work runs, on any node. What it reads therefore still holds
 * when it writes. Work that waits together shares a commit, and each is undone by itself if it throws.
 * Inside it, use only the `tx` it is given: `db` would hang.
 */
export function exclusively<Result>(db: Db, work: Work<Result>): Promise<Result> {
  return new Promise((resolve, fail) => {
    async function run(tx: Db, commitNext: () => void): Promise<() => void> {
      const result = await work(tx, commitNext);
      return () => resolve(result);
    }
    // Writers queue here, so that they do not fill the pool while they wait and starve the readers.
    const waiting = queues.get(db);
    if (waiting) waiting.push({ run, fail });
    else void workThrough(db, { run, fail });
  });
}

/** For a frequent write that needs no lock. SQLite has one writer all the same, so there it shares a commit. */
export function sharingCommit<Result>(db: Db, write: (db: Db) => Promise<Result>): Promise<Result> {
  return isPostgres(db) || db.isTransaction ? write(db) : exclusively(db, write);
}

/** Takes its turn and reaches the disk as any change does, and leaves nothing behind. */
export function tryWrite(db: Db): Promise<void> {
  const name = 'trial-write';
  return exclusively(db, async (tx) => {
    await tx.insertInto('site_facts').values({ name, value: '' }).execute();
    await tx.deleteFrom('site_facts').where('name', '=', name).execute();
  });
}
