import { Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { heldMessagesApi } from '#client/held-messages.ts';
import { mailingListsApi } from '#client/mailing-lists.ts';
import { counted } from '#model/counted.ts';
import { Address } from '#ui/data/address.tsx';
import { TextLink } from '#ui/links.tsx';
import { Notice } from '#ui/notice.tsx';

/** Each list costs a call to the list server. */
const LISTS_READ = 100;

function HeldCount({ id }: { id: string }): ReactElement | null {
  const { data, isError } = heldMessagesApi.useCountHeldMessagesQuery({ id });
  if (!isError && !data?.count) return null;
  return (
    <Text textStyle="sm">
      <TextLink to={`/mailing-lists/${id}/queue`} standalone>
        <Address>{id}</Address>
      </TextLink>{' '}
      {data && !isError
        ? `holds ${counted(data.count, 'message')}.`
        : 'could not be asked for its held messages.'}
    </Text>
  );
}

/** A line for each of the person's own mailing lists that holds messages for them to moderate. */
export function WaitingMessages(): ReactNode {
  const { data, isError } = mailingListsApi.useListMailingListsQuery({ max_results: LISTS_READ });
  if (isError)
    return <Notice status="warning">Your mailing lists could not be checked for held messages.</Notice>;
  return (data?.rows ?? [])
    .filter((list) => list.is_moderator && list.has_list_server)
    .map(({ id }) => <HeldCount key={id} id={id} />);
}
