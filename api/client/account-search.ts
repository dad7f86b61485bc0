import { accountSearchMap } from '#map/account-search.ts';
import { endpointsFrom } from './from-map.ts';

export const accountSearchApi = endpointsFrom(accountSearchMap);
