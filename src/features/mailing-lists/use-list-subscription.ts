import type * as v from 'valibot';
import { mailingListsApi } from '#client/mailing-lists.ts';
import type { Failure } from '#model/failure.ts';
import type { listSubscriptionSchema } from '#model/lists/mailing-lists.ts';
import { useControlFailures } from '#shared/sending/use-control-failures.ts';

type Choice = v.InferInput<typeof listSubscriptionSchema>;

interface ListSubscription {
  choose: (choice: Choice) => void;
  /** The latest choice, while it is being sent and the rows are read again. Its control shows it as already saved. */
  unconfirmedChange: Choice | undefined;
  failure: Failure | undefined;
}

export function useListSubscription(isRefreshing: boolean): ListSubscription {
  const [send, { isLoading, isError, originalArgs }] = mailingListsApi.useSetListSubscriptionMutation();
  const { failure, watch } = useControlFailures();
  return {
    choose: (choice) => watch(choice.user_email ?? choice.id, send(choice)),
    unconfirmedChange: isLoading || (isRefreshing && !isError) ? originalArgs : undefined,
    failure,
  };
}
