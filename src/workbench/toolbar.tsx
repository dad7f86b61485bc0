import { Badge, Button, Clipboard, Field, Flex, Heading, NativeSelect } from '@chakra-ui/react';
import {
  Check,
  ChevronLeft,
  ChevronRight,
  FlaskConical,
  Link2,
  type LucideIcon,
  RotateCcw,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { asTest } from './as-test.ts';
import { FLOW_NAMES, FLOWS } from './catalogue/flows.ts';
import { beginning, flavoursOf, restarted, toFragment, type Trace } from './trace.ts';

const BUTTON_STYLE = { size: 'sm', variant: 'outline', colorPalette: 'gray' } as const;

interface PickerProps<Value extends string> {
  label: string;
  value: Value;
  options: Value[];
  nameOf?: (option: Value) => string;
  onPick: (option: Value) => void;
}

function Picker<Value extends string>({
  label,
  value,
  options,
  nameOf,
  onPick,
}: PickerProps<Value>): ReactElement {
  return (
    <Field.Root orientation="horizontal" w="auto" gap="2">
      <Field.Label flex="none" color="fg.muted">
        {label}
      </Field.Label>
      <NativeSelect.Root size="sm" w="auto">
        <NativeSelect.Field value={value} onChange={({ target }) => onPick(target.value as Value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {nameOf?.(option) ?? option}
            </option>
          ))}
        </NativeSelect.Field>
        <NativeSelect.Indicator />
      </NativeSelect.Root>
    </Field.Root>
  );
}

function CopyButton({
  label,
  icon: Icon,
  text,
}: {
  label: string;
  icon: LucideIcon;
  text: string;
}): ReactElement {
  return (
    <Clipboard.Root value={text}>
      <Clipboard.Context>
        {({ copy, copied }) => (
          <Button {...BUTTON_STYLE} onClick={copy}>
            {copied ? <Check /> : <Icon />} {label}
          </Button>
        )}
      </Clipboard.Context>
    </Clipboard.Root>
  );
}

export function Toolbar({ trace, load }: { trace: Trace; load: (trace: Trace) => void }): ReactElement {
  const { flow, flavour, start, recorded, moves, at } = trace;
  return (
    <Flex
      as="header"
      px="4"
      py="2.5"
      columnGap="4"
      rowGap="2"
      align="center"
      wrap="wrap"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      <Heading as="h1" size="md">
        Machine workbench
      </Heading>
      <Picker
        label="Flow"
        value={flow}
        options={FLOW_NAMES}
        nameOf={(name) => FLOWS[name].title}
        onPick={(name) => load(beginning(name, { flavour }))}
      />
      {recorded ? (
        <Badge size="lg" colorPalette="orange">
          Recorded run, with secrets masked
        </Badge>
      ) : (
        <>
          <Picker
            label="Flavour"
            value={flavour}
            options={flavoursOf(flow)}
            onPick={(picked) => load(beginning(flow, { flavour: picked, start }))}
          />
          <Picker
            label="Start"
            value={start}
            options={Object.keys(FLOWS[flow].starts)}
            onPick={(picked) => load(beginning(flow, { flavour, start: picked }))}
          />
        </>
      )}
      <Flex gap="2" ms="auto" wrap="wrap">
        <Button {...BUTTON_STYLE} disabled={at === 0} onClick={() => load({ ...trace, at: at - 1 })}>
          <ChevronLeft /> Back
        </Button>
        <Button
          {...BUTTON_STYLE}
          disabled={at === moves.length}
          onClick={() => load({ ...trace, at: at + 1 })}
        >
          Forward <ChevronRight />
        </Button>
        <Button {...BUTTON_STYLE} disabled={moves.length === 0} onClick={() => load(restarted(trace))}>
          <RotateCcw /> Restart
        </Button>
        <CopyButton
          label="Copy link"
          icon={Link2}
          text={new URL(toFragment(trace), window.location.href).href}
        />
        <CopyButton label="Copy as test" icon={FlaskConical} text={asTest(trace)} />
      </Flex>
    </Flex>
  );
}
