import { Flex, Icon, Stack, Text } from '@chakra-ui/react';
import { CircleCheck, CircleX } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { BulkResult } from '#model/bulk.ts';
import { Notice } from '#ui/notice.tsx';

interface BulkResultsProps {
  /** An `outcome` says more exactly than `done` what happened to one item. */
  results: (BulkResult & { outcome?: string })[];
  done: string;
}

/** `done` is what happened to those that worked, such as "approved". Failures come first. */
export function BulkResults({ results, done }: BulkResultsProps): ReactElement {
  const failed = results.filter(({ error }) => error !== null);
  const worked = results.filter(({ error }) => error === null);
  // The results may be off the screen, as they replace a form or come after a long one.
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.focus(), []);
  return (
    <Stack ref={box} tabIndex={-1} gap="3">
      <Notice status={failed.length > 0 ? 'warning' : 'success'}>
        {worked.length} of {results.length} {done}.
      </Notice>
      <Stack as="ul" aria-label="Results" gap="2" textStyle="sm">
        {[...failed, ...worked].map(({ item, error, outcome }) => (
          <Flex as="li" key={item} gap="2" align="start">
            <Icon
              as={error ? CircleX : CircleCheck}
              size="sm"
              mt="0.5"
              color={error ? 'fg.error' : 'green.fg'}
            />
            <Text>
              <Text as="span" fontWeight="medium">
                {item}
              </Text>
              : {error ?? outcome ?? done}
            </Text>
          </Flex>
        ))}
      </Stack>
    </Stack>
  );
}
