import { accountsMap } from '#map/accounts.ts';
import { endpointsFrom } from './from-map.ts';

export const accountsApi = endpointsFrom(accountsMap);
