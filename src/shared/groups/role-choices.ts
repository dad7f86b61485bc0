import { FIXED_SLOTS } from '#model/groups/group-names.ts';

export const ROLE_CHOICES = FIXED_SLOTS.role.map(({ suffix, label }) => ({ value: suffix, label }));
