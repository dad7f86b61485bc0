import { Box, Flex, Stack } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import * as v from 'valibot';
import { type Page, PAGE_SIZE, type PageQuery, pageQuerySchema } from '#model/paging.ts';
import { validate } from '#model/validate.ts';
import { TextField, VERBATIM } from '#ui/fields.tsx';
import { Form, SubmitButton } from '#ui/form.tsx';
import { Pager } from '#ui/pager.tsx';
import { Loaded, type Query } from './loaded.tsx';

export interface Paging {
  query: PageQuery;
  moveTo: (start: number) => void;
  search: (term: string) => void;
}

/** The term and the page are in the address, so that Back and a shared link come to the same rows. */
export function usePaging(): Paging {
  const [parameters, setParameters] = useSearchParams();
  const given = validate(pageQuerySchema, {
    term: parameters.get('term'),
    start_index: parameters.get('start'),
  });
  const query = given.valid ? given.value : v.parse(pageQuerySchema, {});
  const show = (term: string, start: number): void =>
    setParameters({ ...(term && { term }), ...(start > 0 && { start: String(start) }) });
  return { query, moveTo: (start) => show(query.term, start), search: (term) => show(term, 0) };
}

const searchSchema = v.pick(pageQuerySchema, ['term']);

export function SearchForm({
  paging,
  label,
  hint,
}: {
  paging: Paging;
  label: string;
  hint?: string;
}): ReactElement {
  const { term } = paging.query;
  return (
    <Box maxW="xl">
      <Form schema={searchSchema} initialValues={{ term }} onSubmit={(values) => paging.search(values.term)}>
        <Flex gap="2" align="start">
          <TextField
            name="term"
            type="search"
            label={label}
            hint={hint}
            bg="bg.panel"
            unmarked
            {...VERBATIM}
          />
          <SubmitButton mt="1.625rem" variant="outline" colorPalette="gray" bg="bg.panel">
            <Search /> Search
          </SubmitButton>
        </Flex>
      </Form>
    </Box>
  );
}

interface PagedListProps<Row> {
  query: Query<Page<Row>>;
  paging: Paging;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

export function PagedList<Row>({ query, paging, empty, children }: PagedListProps<Row>): ReactElement {
  const start = paging.query.start_index;
  return (
    <Loaded query={query}>
      {({ rows, has_more_results: hasMore }) => {
        const pager = (start > 0 || hasMore) && (
          <Pager
            start={start}
            shown={rows.length}
            pageSize={PAGE_SIZE}
            hasMore={hasMore}
            onMove={paging.moveTo}
          />
        );
        return (
          <Stack gap="3" aria-busy={query.isFetching}>
            {pager}
            {rows.length > 0 ? children(rows) : empty}
            {rows.length > 0 && pager}
          </Stack>
        );
      }}
    </Loaded>
  );
}
