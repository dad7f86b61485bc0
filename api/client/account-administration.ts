import { accountAdministrationMap } from '#map/account-administration.ts';
import { endpointsFrom } from './from-map.ts';

export const accountAdministrationApi = endpointsFrom(accountAdministrationMap);
