import { Button, Clipboard, Field, Stack, Textarea } from '@chakra-ui/react';
import { Check, Copy } from 'lucide-react';
import type { ReactElement } from 'react';

/** A secret that is shown once, whole, and ready to copy. */
export function SecretBox({ label, secret }: { label: string; secret: string }): ReactElement {
  return (
    <Stack gap="3">
      <Field.Root readOnly>
        <Field.Label>{label}</Field.Label>
        <Textarea
          value={secret}
          rows={3}
          resize="none"
          fontFamily="mono"
          bg="bg.subtle"
          wordBreak="break-all"
          spellCheck={false}
          onFocus={(event) => event.target.select()}
        />
      </Field.Root>
      <Clipboard.Root value={secret}>
        <Clipboard.Context>
          {({ copy, copied }) => (
            <Button w="full" onClick={copy} aria-live="polite">
              {copied ? <Check /> : <Copy />}
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </Clipboard.Context>
      </Clipboard.Root>
    </Stack>
  );
}
