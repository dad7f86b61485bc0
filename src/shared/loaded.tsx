import { Button } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { type Failure, toFailure } from '#model/failure.ts';
import { Loading } from '#ui/loading.tsx';
import { FailureNotice } from '#ui/notice.tsx';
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
  children: (data: Data) => ReactNode;
}

/** The states that every read has: loading, not found, failed and there. */
export function Loaded<Data>({ query, describe, fresh, children }: LoadedProps<Data>): ReactNode {
  const [cachedAt] = useState(query.fulfilledTimeStamp);
  const isLeftOver = fresh && query.fulfilledTimeStamp === cachedAt;
  const failure = query.error && !query.isFetching ? toFailure(query.error) : undefined;
  if (failure?.code === 404) return <NotFound />;
  // A failed refresh leaves the screen up, with whatever has been typed into it.
  const isStillShown = query.data !== undefined && !isLeftOver && failure?.code !== 403;
  return (
    <>
      {failure && (
        <FailureNotice failure={{ ...failure, message: describe?.(failure) ?? failure.message }}>
          <Button
            variant="plain"
            size="sm"
            h="auto"
            p="0"
            color="inherit"
            textDecoration="underline"
            verticalAlign="baseline"
            onClick={() => void query.refetch()}
          >
            Try again
          </Button>
        </FailureNotice>
      )}
      {isStillShown && query.data !== undefined ? children(query.data) : !failure && <Loading />}
    </>
  );
}
