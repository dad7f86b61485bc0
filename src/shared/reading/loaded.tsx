import { Box, Button } from '@chakra-ui/react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { type Failure, toFailure } from '#model/failure.ts';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
import { type BackLink, Page } from '#ui/page.tsx';
import { NotFound } from './not-found.tsx';

export interface Query<Data> {
  data?: Data;
  error?: unknown;
  isFetching: boolean;
  fulfilledTimeStamp?: number;
  refetch: () => unknown;
}

interface LoadedProps<Data> {
  query: Query<Data>;
  /** Rewords a failure's message for this screen. */
  describe?: (failure: Failure) => string;
  /** Waits for a new answer and never shows one cached by an earlier visit. For forms, which read their values once. */
  fresh?: boolean;
  /** For a note that is often absent: no skeleton stands in for it while it loads. */
  isNote?: boolean;
  /** Set when the whole page depends on the read. If it fails, the error page names `subject` and links to `back`. */
  page?: { subject: string; back: BackLink };
  children: (data: Data) => ReactNode;
}

function ReadFailure({ failure, onRetry }: { failure: Failure; onRetry: () => void }): ReactElement {
  const { message, code } = failure;
  // Some messages already contain the code, which should not be shown twice.
  return (
    <FailureNotice failure={{ message, code: message.includes(`${code} `) ? undefined : code }}>
      <Button
        variant="plain"
        size="sm"
        h="auto"
        p="0"
        color="inherit"
        textDecoration="underline"
        verticalAlign="baseline"
        onClick={onRetry}
      >
        Try again
      </Button>
    </FailureNotice>
  );
}

/** Shows a query's data through `children`, or else that it is loading, was not found or has failed. */
export function Loaded<Data>({
  query,
  describe,
  fresh,
  isNote,
  page,
  children,
}: LoadedProps<Data>): ReactNode {
  const [cachedAt] = useState(query.fulfilledTimeStamp);
  const isFromEarlierVisit = fresh && query.fulfilledTimeStamp === cachedAt;
  const failure = query.error && !query.isFetching ? toFailure(query.error) : undefined;
  if (failure?.code === 404) return <NotFound />;

  const notice = failure && (
    <ReadFailure
      failure={{ ...failure, message: describe?.(failure) ?? failure.message }}
      onRetry={() => void query.refetch()}
    />
  );
  // A failed refresh leaves the screen up, with whatever has been typed into it.
  if (query.data !== undefined && !isFromEarlierVisit && failure?.code !== 403) {
    return (
      <>
        {notice && <Box mb={page && '6'}>{notice}</Box>}
        {children(query.data)}
      </>
    );
  }
  if (!notice) return isNote ? null : <Loading />;
  if (!page) return notice;
  return (
    <Page title={`The ${page.subject} could not be loaded`} back={page.back}>
      {notice}
    </Page>
  );
}
