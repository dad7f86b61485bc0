import { isRecord } from '#model/validate.ts';

/** By the error codes of the system, SQLite and PostgreSQL. */
const FAULTS: [code: RegExp, cause: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|53100)$/, 'the disk is full'],
  [/^(EROFS|SQLITE_READONLY.*|25006)$/, 'the storage is read-only'],
  [/^(EIO|SQLITE_IOERR.*|58030)$/, 'the disk is full or failing'],
  [/^SQLITE_CANTOPEN/, "the database's folder is read-only or out of reach"],
];

/** Why nothing can be written, if that is what the error means. It is the operator's to mend, and needs no stack. */
export function storageFault(error: unknown): string | undefined {
  return isRecord(error) ? FAULTS.find(([code]) => code.test(String(error.code)))?.[1] : undefined;
}
