import { accountsMap } from './accounts.ts';
import { applicationsMap } from './applications.ts';
import { requestsMap } from './requests.ts';
import { sessionsMap } from './sessions.ts';
import { siteMap } from './site.ts';
import { verificationMap } from './verification.ts';

/** Every call. The client imports single areas instead, so that each stays in its screens' chunk. */
export const apiMap = {
  ...siteMap,
  ...sessionsMap,
  ...verificationMap,
  ...applicationsMap,
  ...requestsMap,
  ...accountsMap,
};

export type EndpointName = keyof typeof apiMap;
