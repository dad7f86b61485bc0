import { ACCOUNT_DATA } from './subjects/accounts.ts';
import { GROUP_DATA } from './subjects/groups.ts';
import { LIST_DATA } from './subjects/lists.ts';
import { REQUEST_DATA } from './subjects/requests.ts';
import { REVIEW_DATA } from './subjects/reviews.ts';
import { SERVICE_DATA } from './subjects/services.ts';
import { SIGN_IN_DATA } from './subjects/sign-in.ts';
import { SITE_DATA } from './subjects/site.ts';
import type { RulesByTable } from './table-rules.ts';

/**
 * Every text column, and what an erasure does about it. This does not compile until a new table or column is listed.
 * Rows are deleted in this order, so a table comes before any that it refers to.
 */
export const PERSONAL_DATA: RulesByTable = {
  ...ACCOUNT_DATA,
  ...REQUEST_DATA,
  ...SIGN_IN_DATA,
  ...GROUP_DATA,
  ...LIST_DATA,
  ...SERVICE_DATA,
  ...REVIEW_DATA,
  ...SITE_DATA,
};
