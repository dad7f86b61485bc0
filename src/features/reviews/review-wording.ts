import { SITE_ROLE_LABELS, SITE_ROLES } from '#model/accounts/permissions.ts';
import { counted } from '#model/counted.ts';
import type { Item } from '#model/reviews/items.ts';
import { type Decision, type Review, REVIEWS_PAGE } from '#model/reviews/reviews.ts';
import type { BackLink } from '#ui/page.tsx';

export const REVIEWS: BackLink = { to: REVIEWS_PAGE, label: 'Access Reviews' };
export const REVIEW_PAGE = { subject: 'review', back: REVIEWS };

export const SILENCE_WORDS: Record<Decision, string> = { keep: 'Access stays', remove: 'Access is removed' };

export function scopeText({ scope, groups }: Pick<Review, 'scope' | 'groups'>): string {
  if (scope === 'groups') return groups.join(', ');
  return scope === 'all' ? 'All groups' : 'Privileged access';
}

export function repeatText(months: number): string {
  return months === 1 ? 'Every month' : `Every ${months} months`;
}

export function heldText({ kind }: Item, names: string[]): string {
  if (kind === 'role')
    return SITE_ROLES.flatMap((role) => (names.includes(role) ? SITE_ROLE_LABELS[role] : [])).join();
  if (kind === 'membership') return names.join(', ');
  return names.length > 0 ? `The service account, with ${names.join(', ')}` : 'The service account';
}

/** Tells apart the items of one person, for labels and messages. */
export function nameOf(item: Item): string {
  const { kind, username, user_group, held } = item;
  if (kind === 'membership') return `${username} in ${user_group}`;
  return kind === 'role' ? `${username} as ${heldText(item, held.names)}` : `the service account ${username}`;
}

export function namesOf(items: Item[]): string {
  return items.length === 1 ? items.map(nameOf).join() : counted(items.length, 'item');
}
