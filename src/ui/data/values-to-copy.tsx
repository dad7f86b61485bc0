import { Box, Clipboard, Flex, Grid, IconButton, Text } from '@chakra-ui/react';
import { Check, Copy } from 'lucide-react';
import type { ReactElement } from 'react';

function CopyButton({ label, value }: { label: string; value: string }): ReactElement {
  return (
    <Clipboard.Root value={value}>
      <Clipboard.Context>
        {({ copy, copied }) => (
          <IconButton
            aria-label={`${copied ? 'Copied' : 'Copy'} ${label}`}
            aria-live="polite"
            size="xs"
            variant="ghost"
            colorPalette={copied ? 'green' : 'gray'}
            onClick={copy}
          >
            {copied ? <Check /> : <Copy />}
          </IconButton>
        )}
      </Clipboard.Context>
    </Clipboard.Root>
  );
}

/** Values by their labels, each with a button that copies it. */
export function ValuesToCopy({ values }: { values: Record<string, string> }): ReactElement {
  return (
    <Box as="dl" textStyle="sm">
      {Object.entries(values).map(([label, value]) => (
        <Grid
          key={label}
          templateColumns={{ base: 'minmax(0, 1fr)', sm: '10rem minmax(0, 1fr)' }}
          columnGap="4"
          alignItems="center"
          py="1.5"
          _notLast={{ borderBottomWidth: '1px' }}
        >
          <Text as="dt" color="fg.muted">
            {label}
          </Text>
          <Flex as="dd" gap="2" align="center" justify="space-between">
            <Text fontFamily="mono" textStyle="xs">
              {value}
            </Text>
            <CopyButton label={label} value={value} />
          </Flex>
        </Grid>
      ))}
    </Box>
  );
}
