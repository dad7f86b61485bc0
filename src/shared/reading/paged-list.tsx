import { Stack } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent } from 'react';
import { type NavigateOptions, useLocation, useSearchParams } from 'react-router';
import * as v from 'valibot';
import type { Failure } from '#model/failure.ts';
import { type Page, PAGE_SIZE, type PageQuery, pageQuerySchema } from '#model/paging.ts';
import { validate } from '#model/validate.ts';
import { Pager } from '#ui/data/pager.tsx';
import { FieldRow } from '#ui/forms/field-row.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';
import { Loading } from '#ui/loading.tsx';
import { Loaded, type Query } from './loaded.tsx';

export interface Paging {
  query: PageQuery;
  /** For a list that has a cursor: `query`, or the quicker way to the same page if it was reached by Next. */
  cursorQuery: PageQuery & { after?: string };
  moveTo: (start: number, after?: string) => void;
  /** Goes to the first page in place of the present one, so that Back skips it. */
  restart: () => void;
  search: (term: string) => void;
}

/**
 * The term and the page are in the address, so that Back and a shared link come to the same rows.
 * Lists that share a screen each give a name. They share the term too, and a new one takes all to their first page.
 */
export function usePaging(list?: string, { replace = false } = {}): Paging {
  const [parameters, setParameters] = useSearchParams();
  const startName = list ? `${list}_start` : 'start';
  const given = validate(pageQuerySchema, {
    term: parameters.get('term'),
    start_index: parameters.get(startName),
  });
  const query = given.valid ? given.value : v.parse(pageQuerySchema, {});
  const show = (values: Record<string, string>, options: NavigateOptions = { replace }): void =>
    setParameters(
      Object.entries(values).filter(([, value]) => value !== ''),
      options,
    );
  // A cursor holds a person's name, so it is kept in the history's entry and out of the address.
  const cursors = v.safeParse(v.record(v.string(), v.string()), useLocation().state);
  const cursor = cursors.success ? cursors.output[startName] : undefined;
  return {
    query,
    cursorQuery: cursor ? { ...query, start_index: 0, after: cursor } : query,
    moveTo: (start, after) =>
      show(
        { ...Object.fromEntries(parameters), [startName]: start > 0 ? String(start) : '' },
        { replace, state: after && { [startName]: after } },
      ),
    restart: () => show({ ...Object.fromEntries(parameters), [startName]: '' }, { replace: true }),
    search: (term) => show({ term }),
  };
}

interface SearchFormProps {
  paging: Paging;
  label: string;
  hint?: string;
  termField?: v.GenericSchema<string | undefined, string>;
}

export function SearchForm({
  paging,
  label,
  hint,
  termField = pageQuerySchema.entries.term,
}: SearchFormProps): ReactElement {
  const { term } = paging.query;
  const searchSchema = v.object({ term: termField });
  return (
    <Form
      schema={searchSchema}
      initialValues={{ term }}
      followsInitialValues
      onSubmit={(values) => paging.search(values.term)}
    >
      <FieldRow>
        <TextField name="term" type="search" label={label} hint={hint} unmarked {...VERBATIM} />
        <SubmitButton variant="outline">
          <Search /> Search
        </SubmitButton>
      </FieldRow>
    </Form>
  );
}

interface PagedListProps<Row> {
  query: Query<Page<Row>> & { currentData?: unknown };
  paging: Paging;
  empty: ReactNode;
  /** Shows the paging buttons even when one page holds everything. */
  alwaysPaged?: boolean;
  /** The size of a page that is short enough to need its buttons only beneath it. */
  shortPages?: number;
  /** Rewords a failure's message for this screen. */
  describe?: (failure: Failure) => string;
  children: (rows: Row[]) => ReactNode;
}

export function PagedList<Row>({
  query,
  paging,
  empty,
  alwaysPaged,
  shortPages,
  describe,
  children,
}: PagedListProps<Row>): ReactElement {
  const start = paging.query.start_index;
  const isEmpty = query.data?.rows.length === 0;
  // A later page is empty once its last row has gone, which says nothing of the pages before it.
  const isPastEnd = isEmpty && start > 0 && !query.isFetching && !query.error;
  const restart = useEffectEvent(paging.restart);
  useEffect(() => {
    if (isPastEnd) restart();
  }, [isPastEnd]);
  const showsOtherPage = query.isFetching && query.currentData === undefined;
  if (isPastEnd || (isEmpty && showsOtherPage)) return <Loading />;
  return (
    <Loaded query={query} describe={describe}>
      {({ rows, has_more_results: hasMore, next }) => {
        const pager = (start > 0 || hasMore || (alwaysPaged && rows.length > 0)) && (
          <Pager
            start={start}
            shown={rows.length}
            pageSize={shortPages ?? PAGE_SIZE}
            hasMore={hasMore}
            onMove={(to) => paging.moveTo(to, to > start && !showsOtherPage ? next : undefined)}
          />
        );
        return (
          <Stack gap="3" aria-busy={query.isFetching}>
            {!shortPages && pager}
            {rows.length > 0 ? children(rows) : empty}
            {rows.length > 0 && pager}
          </Stack>
        );
      }}
    </Loaded>
  );
}
