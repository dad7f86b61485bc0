import type { invitationsMap } from '#map/invitations.ts';
import { MOST_INVITED_AT_ONCE, NO_ADDRESS } from '#model/groups/invitations.ts';
import { pastedAddresses } from '#model/pasted-people.ts';
import { acceptInvitation, offerOf, usableInvitation } from '#server/approvals/invitations/accept.ts';
import { invite, withdrawInvitation } from '#server/approvals/invitations/invite.ts';
import { invalidInput, notFound } from '#server/base/refusal.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { runEach } from '#server/handlers/run-each.ts';
import { mapPage } from '#server/store/db/search.ts';
import { couldBringMembership, findInvitation, pageOfInvitations } from '#server/store/groups/invitations.ts';
import { permittedGroup } from './permitted-group.ts';

const TO_INVITE = 'EDIT_USER_GROUP';

function addressesIn(text: string): string[] {
  const addresses = pastedAddresses(text);
  if (addresses.length === 0) throw invalidInput({ addresses: NO_ADDRESS });
  if (addresses.length > MOST_INVITED_AT_ONCE)
    throw invalidInput({
      addresses: `At most ${MOST_INVITED_AT_ONCE} people can be invited at once, and this has ${addresses.length}.`,
    });
  return addresses;
}

export const invitationsHandlers: Handlers<typeof invitationsMap> = {
  async invitePeople(call) {
    const { id, addresses, role } = call.input;
    await permittedGroup(call, call.actor, id, TO_INVITE);
    return runEach(
      call,
      addressesIn(addresses).map((item) => ({
        item,
        work: async (change, { actor }) =>
          invite(change, { actor, role, group: await permittedGroup(change, actor, id, TO_INVITE) }, item),
      })),
    );
  },

  async listInvitations(call) {
    const group = await permittedGroup(call, call.actor, call.input.id, 'VIEW_MEMBERSHIP');
    return mapPage(await pageOfInvitations(call, group.id, call.input), (invitation) => ({
      id: invitation.id,
      email: invitation.email,
      role: invitation.role,
      inviter: invitation.inviter,
      state: invitation.state,
      is_open: couldBringMembership(invitation),
      created: invitation.created_at,
      expires: invitation.expires_at,
    }));
  },

  withdrawInvitation: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      const group = await permittedGroup(change, actor, input.id, TO_INVITE);
      const invitation = await findInvitation(change, input.invitation);
      if (invitation?.group_id !== group.id) throw notFound();
      await withdrawInvitation(change, invitation);
      return OK;
    }),

  readInvitation: async (call) => ({
    ...OK,
    ...(await offerOf(call, await usableInvitation(call, call.input.secret))),
  }),

  acceptInvitation: ({ input, change: open }) =>
    open(async (change) => {
      await acceptInvitation(change, await usableInvitation(change, input.secret));
      return OK;
    }),
};
