import type { heldMessagesMap } from '#map/held-messages.ts';
import {
  HELD_UNAVAILABLE,
  type HeldDecision,
  type HeldMessage,
  type HeldResult,
  NO_LIST_SERVER,
} from '#model/lists/held-messages.ts';
import { messageOf } from '#server/adapters/advice.ts';
import type { ListServer } from '#server/adapters/mailman/list-server.ts';
import { plainLine } from '#server/adapters/mailman/read-post.ts';
import { Refusal } from '#server/base/refusal.ts';
import { acceptSender, stopAcceptingSender } from '#server/changes/lists/accepted-senders.ts';
import { runChange } from '#server/core/change.ts';
import { inTurn } from '#server/core/in-turn.ts';
import { type Call, type Handlers, OK } from '#server/handlers/handler.ts';
import { moderates } from '#server/policy/mailing-lists.ts';
import { mapPage } from '#server/store/db/search.ts';
import { pageOfAcceptances } from '#server/store/lists/accepted-senders.ts';
import { findList, type StoredList } from '#server/store/lists/mailing-lists.ts';
import { actionTaken, decidePost, presentPost } from './held-posts.ts';
import { permittedList } from './permitted-list.ts';

interface Queue {
  list: StoredList;
  server: ListServer;
}

function unavailable(error: unknown): never {
  throw new Refusal(503, HELD_UNAVAILABLE, {
    diagnosis: messageOf(error),
  });
}

async function moderatedQueue(call: Call<typeof heldMessagesMap.countHeldMessages>): Promise<Queue> {
  const list = await permittedList(call, call.actor, call.input.id, moderates);
  const server = call.adapters.listServer;
  if (!server) throw new Refusal(503, NO_LIST_SERVER);
  // Until then, a list of that name on the server may be someone else's.
  if (list.serverStamp === null) unavailable(`${list.id} has not reached the list server yet`);
  return { list, server };
}

async function decide(
  call: Call<typeof heldMessagesMap.decideHeldMessages>,
  { list, server }: Queue,
  decision: HeldDecision,
): Promise<HeldResult> {
  const post = await decidePost(server, list.id, decision).catch(() => null);
  if (!post) return { ...decision, outcome: post === null ? 'failed' : 'gone' };
  const action = actionTaken(decision, post);
  // It has happened, so it is recorded even if the moderator's sign-in ended meanwhile.
  await runChange(call, call.origin, async (change) => {
    change.audit({
      action: action === 'discard' ? 'moderation.discarded' : 'moderation.accepted',
      group: list.user_group,
      details: { list: list.id, sender: plainLine(post.sender), message_id: plainLine(post.messageId) },
    });
  });
  // Also stops the decisions that follow, if the right to moderate has gone.
  await call.change(async (change, { actor }) => {
    // The list may have been retired meanwhile.
    if (!(await findList(change.db, list.id))) return;
    await permittedList(change, actor, list.id, moderates);
    if (action === 'always-accept') await acceptSender(change, list, post.sender);
  });
  return { ...decision, action, outcome: 'done' };
}

export const heldMessagesHandlers: Handlers<typeof heldMessagesMap> = {
  async listHeldMessages(call) {
    const { list, server } = await moderatedQueue(call);
    const { start_index, max_results } = call.input;
    const messages = new Map<string, HeldMessage>();
    for (let index = start_index; index < start_index + max_results; index += 1) {
      const post = await server.heldAt(list.id, index).catch(unavailable);
      if (!post) break;
      const message = await presentPost(post);
      messages.set(message.id, message);
    }
    return [...messages.values()];
  },

  async countHeldMessages(call) {
    const { list, server } = await moderatedQueue(call);
    return { count: await server.countHeld(list.id).catch(unavailable) };
  },

  async decideHeldMessages(call) {
    const queue = await moderatedQueue(call);
    // Otherwise another moderator could free a number, and a new post take it, between the check and the act.
    const results = await inTurn(call, `the queue of ${queue.list.id}`, async (keepTurn) => {
      const settled: HeldResult[] = [];
      for (const decision of call.input.items.filter(({ action }) => action !== 'defer')) {
        await keepTurn();
        // A server that has stopped answering would use up its time-out for each of the rest.
        const isDown = settled.length >= 2 && settled.slice(-2).every(({ outcome }) => outcome === 'failed');
        settled.push(isDown ? { ...decision, outcome: 'failed' } : await decide(call, queue, decision));
      }
      return settled;
    });
    return { ...OK, results };
  },

  async listAcceptedSenders(call) {
    const { db, actor, input } = call;
    const list = await permittedList(call, actor, input.id, moderates);
    return mapPage(await pageOfAcceptances(db, list.id, input), ({ email, accepted_by, created_at }) => ({
      id: email,
      accepted_by,
      created: created_at,
    }));
  },

  removeAcceptedSender: ({ input, change: open }) =>
    open(async (change, { actor }) => {
      await stopAcceptingSender(change, await permittedList(change, actor, input.id, moderates), input.email);
      return OK;
    }),
};
