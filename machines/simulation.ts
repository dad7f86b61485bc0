import {
  type Actor,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type ContextFrom,
  createActor,
  fromPromise,
  type InputFrom,
  type InspectedEventEvent,
  type InspectionEvent,
  isMachineSnapshot,
  StateMachine,
} from 'xstate';
import type { Failure } from '#model/failure.ts';
import { transitionId } from './chart.ts';

/** An event from the person, or the end of a pending call. */
export type Move =
  | { send: AnyEventObject }
  | { resolve: string; output?: unknown }
  | { reject: string; failure: Failure };

/** Calls never settle by themselves. Each waits for `resolve` or `reject`. */
function withPendingCalls(machine: AnyStateMachine): AnyStateMachine {
  const actors = Object.entries(machine.implementations.actors).map(([name, logic]) => [
    name,
    logic instanceof StateMachine ? withPendingCalls(logic) : fromPromise(() => new Promise(() => undefined)),
  ]);
  return machine.provide({ actors: Object.fromEntries(actors) as Record<string, AnyStateMachine> });
}

const snapshotOf = (actor: AnyActorRef): AnyMachineSnapshot => actor.getSnapshot() as AnyMachineSnapshot;

function childrenOf(actor: AnyActorRef): [string, AnyActorRef][] {
  return Object.entries(snapshotOf(actor).children as Record<string, AnyActorRef>);
}

const isMachine = (actor: AnyActorRef): boolean => isMachineSnapshot(actor.getSnapshot());

/** The actor, then the machines that it has invoked. */
function machinesUnder(actor: AnyActorRef): AnyActorRef[] {
  return [actor, ...childrenOf(actor).flatMap(([, child]) => (isMachine(child) ? machinesUnder(child) : []))];
}

/** Whether an event came from outside XState, and its machine will take it. */
export function isPersonsMove({ event, actorRef }: InspectedEventEvent): boolean {
  if (event.type.startsWith('xstate.')) return false;
  const snapshot = snapshotOf(actorRef as AnyActorRef);
  return snapshot.status === 'active' && snapshot.can(event);
}

/** Runs a flow one move at a time, with no DOM, network or timers. A move that is not possible throws. */
export class Simulation<Machine extends AnyStateMachine = AnyStateMachine> {
  readonly actor: Actor<AnyStateMachine>;
  /** Every move so far, those that a screen sent straight to the actor included. */
  readonly moves: Move[] = [];
  /** The ids of the states entered and the transitions taken so far. */
  readonly visited = new Set<string>();
  lastTransitions: string[] = [];
  private readonly watchers = new Set<() => void>();

  constructor(machine: Machine, input: unknown) {
    this.actor = createActor(withPendingCalls(machine), { input, inspect: (event) => this.observe(event) });
    this.actor.start();
  }

  /** Such as `signIn.checking`. `&` joins parallel states, and `>` leads into an invoked machine. */
  get state(): string {
    const leavesOf = (actor: AnyActorRef): string[] =>
      snapshotOf(actor)._nodes.flatMap((node) =>
        Object.keys(node.states).length === 0 ? node.path.join('.') : [],
      );
    return machinesUnder(this.actor)
      .map((actor) => leavesOf(actor).toSorted().join(' & '))
      .join(' > ');
  }

  get context(): ContextFrom<Machine> {
    return snapshotOf(this.actor).context as ContextFrom<Machine>;
  }

  /** The flow's own, then each invoked machine's. */
  get snapshots(): AnyMachineSnapshot[] {
    return machinesUnder(this.actor).map(snapshotOf);
  }

  /** Each pending call's name, with what it was called with. */
  get calls(): Record<string, unknown> {
    const calls = machinesUnder(this.actor)
      .flatMap(childrenOf)
      .filter(([, child]) => !isMachine(child));
    return Object.fromEntries(
      calls.map(([name, call]) => [name, (call.getSnapshot() as { input: unknown }).input]),
    );
  }

  can(event: AnyEventObject): boolean {
    return this.receiverOf(event) !== undefined;
  }

  send(event: AnyEventObject): this {
    const receiver = this.receiverOf(event);
    if (!receiver) throw new Error(`${event.type} is not possible in ${this.state}`);
    receiver.send(event);
    return this;
  }

  resolve(call: string, output?: unknown): this {
    return this.settle(call, { resolve: call, output }, { type: `xstate.done.actor.${call}`, output });
  }

  reject(call: string, failure: Failure): this {
    return this.settle(
      call,
      { reject: call, failure },
      { type: `xstate.error.actor.${call}`, error: failure },
    );
  }

  play(...moves: Move[]): this {
    for (const move of moves) {
      if ('send' in move) this.send(move.send);
      else if ('resolve' in move) this.resolve(move.resolve, move.output);
      else this.reject(move.reject, move.failure);
    }
    return this;
  }

  /** Calls `watcher` after each move, until the function that this returns is called. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  private receiverOf(event: AnyEventObject): AnyActorRef | undefined {
    return machinesUnder(this.actor).findLast(
      (actor) => snapshotOf(actor).status === 'active' && snapshotOf(actor).can(event),
    );
  }

  private settle(call: string, move: Move, event: AnyEventObject): this {
    const caller = machinesUnder(this.actor).find((actor) => call in snapshotOf(actor).children);
    if (!caller || !(call in this.calls)) throw new Error(`${call} is not pending in ${this.state}`);
    this.record(move);
    caller.send({ ...event, actorId: call });
    return this;
  }

  private record(move: Move): void {
    this.moves.push(move);
    this.lastTransitions = [];
    // After the machine has taken the move.
    for (const watcher of this.watchers) queueMicrotask(watcher);
  }

  private observe(inspected: InspectionEvent): void {
    if (inspected.type === '@xstate.event') {
      if (isPersonsMove(inspected)) this.record({ send: inspected.event });
    } else if (inspected.type === '@xstate.microstep') {
      for (const transition of inspected._transitions) {
        this.lastTransitions.push(transitionId(transition));
        this.visited.add(transitionId(transition)).add(transition.source.id);
      }
    }
    if ('snapshot' in inspected && isMachineSnapshot(inspected.snapshot)) {
      for (const { id } of inspected.snapshot._nodes) this.visited.add(id);
    }
  }
}

export function simulate<Machine extends AnyStateMachine>(
  machine: Machine,
  input?: InputFrom<Machine>,
): Simulation<Machine> {
  return new Simulation(machine, input);
}
