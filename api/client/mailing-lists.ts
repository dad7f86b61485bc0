import { mailingListsMap } from '#map/mailing-lists.ts';
import { endpointsFrom } from './from-map.ts';

export const mailingListsApi = endpointsFrom(mailingListsMap);
