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
  /** The screen's own words for a failure. */
  describe?: (failure: Failure) => string;
  /** For a form, which reads its values once: what an earlier visit cached is never shown. */
  fresh?: boolean;
  /** Where the whole page waits for the read: what it is about, and the way back if it fails. */
  page?: { subject: string; back: BackLink };
  children: (data: Data) => ReactNode;
}

function ReadFailure({ failure, onRetry }: { failure: Failure; onRetry: () => void }): ReactElement {
  const { message, code } = failure;
  // Some screens' own words have the code in them already.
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

/** The states that every read has: loading, not found, failed and there. */
export function Loaded<Data>({ query, describe, fresh, page, children }: LoadedProps<Data>): ReactNode {
  const [cachedAt] = useState(query.fulfilledTimeStamp);
  const isLeftOver = fresh && query.fulfilledTimeStamp === cachedAt;
  const failure = query.error && !query.isFetching ? toFailure(query.error) : undefined;
  if (failure?.code === 404) return <NotFound />;

  const notice = failure && (
    <ReadFailure
      failure={{ ...failure, message: describe?.(failure) ?? failure.message }}
      onRetry={() => void query.refetch()}
    />
  );
  // A failed refresh leaves the screen up, with whatever has been typed into it.
  if (query.data !== undefined && !isLeftOver && failure?.code !== 403) {
    return (
      <>
        {notice && <Box mb={page && '6'}>{notice}</Box>}
        {children(query.data)}
      </>
    );
  }
  if (!notice) return <Loading />;
  if (!page) return notice;
  return (
    <Page title={`The ${page.subject} could not be loaded`} back={page.back}>
      {notice}
    </Page>
  );
}
