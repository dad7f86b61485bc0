import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router';
import { mailingListsApi } from '#client/mailing-lists.ts';
import { toFailure } from '#model/failure.ts';
import type { MailingList } from '#model/lists/mailing-lists.ts';
import { Loaded } from '#shared/reading/loaded.tsx';
import { TurnAway } from '#shared/turn-away.ts';
import { BACK_TO_LISTS } from './list-wording.ts';

/**
 * Loads the mailing list named in the route. Anyone whom `mayOpen` or the server refuses is sent to their own lists.
 */
export function WithList({
  mayOpen,
  fresh,
  children,
}: {
  mayOpen: (list: MailingList) => boolean;
  /** For a form, which reads its values once. */
  fresh?: boolean;
  children: (list: MailingList) => ReactNode;
}): ReactElement {
  const { listId = '' } = useParams();
  const query = mailingListsApi.useGetMailingListQuery({ id: listId });
  const { currentData: list, error, isFetching } = query;
  const isRefused = error ? toFailure(error).code === 403 : list && !mayOpen(list);
  if (isRefused && !isFetching) return <TurnAway to={BACK_TO_LISTS.to} />;
  return (
    <Loaded
      query={{ ...query, data: list && mayOpen(list) ? list : undefined }}
      fresh={fresh}
      page={{ subject: 'mailing list', back: BACK_TO_LISTS }}
    >
      {children}
    </Loaded>
  );
}
