import type { AccessRow, AccessStep } from '#model/audit/access.ts';
import type { GrantRecord } from './present-grant.ts';

export interface Step {
  step: AccessStep;
  record: GrantRecord | undefined;
}

/** Something that is held now, and the record of how it came to be. */
export interface Reason
  extends
    Pick<AccessRow, 'kind' | 'name'>,
    Partial<Pick<AccessRow, 'id' | 'through' | 'implies' | 'ends_on'>> {
  record: GrantRecord | undefined;
  steps?: Step[];
  endRecord?: GrantRecord;
}
