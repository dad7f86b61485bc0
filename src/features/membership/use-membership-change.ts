import { membershipsApi } from '#client/memberships.ts';
import { serviceAccountPath } from '#model/accounts/service-accounts.ts';
import { nestedNames } from '#model/groups/group-names.ts';
import type { Group } from '#model/groups/groups.ts';
import type { DirectNames } from '#model/groups/membership-difference.ts';
import type { MembershipOutcome } from '#model/groups/memberships.ts';
import { useGoWithFeedback } from '#shared/feedback.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import type { Submission } from '#ui/forms/form.tsx';
import type { DraftedChange } from './membership-draft.ts';

export interface MembershipSubject {
  group: Group;
  username: string;
  current: DirectNames;
  endsOn?: string;
  /** On the add-user screen. */
  isAdding: boolean;
  /** The account is a service account, and the screen was reached from its page. */
  isOwned: boolean;
}

export interface MembershipActions extends Submission {
  isForSomeoneElse: boolean;
  /** Where the person came from, and goes back to. */
  home: string;
  submit: (difference: DraftedChange, reason: string) => Promise<void>;
  leave: () => Promise<void>;
}

/** The message says "sent" only if the change waits for an admin's decision. */
function describeOutcome(
  { group: { id }, username, current }: MembershipSubject,
  isForSomeoneElse: boolean,
  outcome: MembershipOutcome,
  { join, ends_on }: DraftedChange,
): string {
  const isNew = current.length === 0;
  if (isForSomeoneElse && outcome.queued)
    return `The request for ${username} was sent to the admins of ${id}.`;
  if (isForSomeoneElse)
    return isNew
      ? `${username} has been added to ${id}.`
      : `The membership of ${username} in ${id} has been updated.`;
  if (!outcome.applied && join.length === 0 && ends_on !== undefined)
    return `Request to extend your membership of ${id} sent.`;
  if (!outcome.applied) return `Request to join ${id} sent.`;
  const done = isNew ? `You joined ${id}.` : `Your membership of ${id} has been updated.`;
  return outcome.queued
    ? `${done} The further access that you asked for waits for an admin's approval.`
    : done;
}

export function useMembershipChange(subject: MembershipSubject): MembershipActions {
  const site = useSite();
  const { group, username, current, endsOn, isAdding } = subject;
  const isForSomeoneElse = username !== useSession().username;
  const groupPage = isForSomeoneElse || isAdding ? `/group-administration/${group.id}` : '/groups';
  const home = subject.isOwned ? serviceAccountPath(username) : groupPage;
  const go = useGoWithFeedback();
  const [request, requesting] = membershipsApi.useRequestMembershipMutation();
  const [update, updating] = membershipsApi.useUpdateMembershipMutation();
  const isLatestUpdate = (updating.startedTimeStamp ?? 0) > (requesting.startedTimeStamp ?? 0);
  const who = { user_group: group.id, username };

  return {
    ...useSubmission(isLatestUpdate ? updating : requesting),
    isForSomeoneElse,
    home,
    async submit(difference, reason) {
      const sent = { ...who, ...difference, reason, expected: { direct: [...current], ends_on: endsOn } };
      const { data } = await (current.length === 0
        ? request({ ...sent, updateIntent: isAdding ? 'join' : 'request' })
        : update({ ...sent, updateIntent: 'update' }));
      if (data) go(home, describeOutcome(subject, isForSomeoneElse, data, difference));
    },
    async leave() {
      const leave = [...current, ...nestedNames(current, site)];
      const { data } = await update({
        ...who,
        join: [],
        leave,
        reason: 'Request to leave group.',
        updateIntent: 'leave',
      });
      if (data)
        go(
          home,
          isForSomeoneElse
            ? `${username} has been removed from ${group.id}`
            : `You left the ${group.id} user group.`,
        );
    },
  };
}
