import { checklistSchema } from '#model/checklist.ts';
import { type Area, noInput, success } from './endpoint.ts';

export const checklistMap = {
  getChecklist: {
    summary: 'What a new site has to set up, and which of it is done',
    method: 'GET',
    path: '/checklist',
    input: noInput,
    output: checklistSchema,
    access: { permission: 'SET_UP_SITE' },
    keys: 'read',
    provides: ['Account', 'Service'],
  },
  dismissChecklist: {
    summary: 'Hides the checklist from every site admin, for good',
    method: 'POST',
    path: '/checklist/dismiss',
    input: noInput,
    output: success,
    access: { permission: 'SET_UP_SITE' },
    keys: 'write',
    invalidates: ['Service'],
  },
} as const satisfies Area;
