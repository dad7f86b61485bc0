import { heldMessagesMap } from '#map/held-messages.ts';
import { endpointsFrom } from './from-map.ts';

export const heldMessagesApi = endpointsFrom(heldMessagesMap);
