import { Box, Button, Flex, IconButton, Text } from '@chakra-ui/react';
import { ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';

const ZOOM = { least: 0.25, most: 6, step: 1.25, perWheelPixel: 0.003 };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;
const BUTTON_STYLE = { size: 'xs', variant: 'outline', colorPalette: 'gray' } as const;

interface Point {
  clientX: number;
  clientY: number;
}

function middleOf(element: Element): Point {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

/** Touch and the arrow keys scroll the viewport without help. */
function panByMouse({ currentTarget, pointerType, buttons, ...pointer }: PointerEvent, pressed: Point): void {
  if (pointerType !== 'mouse' || buttons !== 1) return;
  const distance = Math.hypot(pointer.clientX - pressed.clientX, pointer.clientY - pressed.clientY);
  // Capturing also keeps the end of a drag from clicking a state.
  if (distance > DRAG_PIXELS) currentTarget.setPointerCapture(pointer.pointerId);
  currentTarget.scrollBy(-pointer.movementX, -pointer.movementY);
}

/** At a zoom of 1 the charts fit its width. They read the zoom from the CSS variable `--zoom`. */
export function ChartViewport({ legend, children }: { legend: string; children: ReactNode }): ReactElement {
  const viewport = useRef<HTMLDivElement>(null);
  const pressed = useRef<Point>(undefined);
  const [zoom, setZoom] = useState(1);

  /** Keeps the same spot of the charts under `anchor`. */
  function zoomTo(wanted: number, anchor?: Point): void {
    const view = viewport.current;
    const content = view?.firstElementChild;
    if (!view || !content) return;
    const { clientX, clientY } = anchor ?? middleOf(view);
    const before = content.getBoundingClientRect();
    flushSync(() => setZoom(Math.min(Math.max(wanted, ZOOM.least), ZOOM.most)));
    const after = content.getBoundingClientRect();
    view.scrollBy(
      after.x + ((clientX - before.x) / before.width) * after.width - clientX,
      after.y + ((clientY - before.y) / before.height) * after.height - clientY,
    );
  }

  const onWheel = useEffectEvent((wheel: WheelEvent) => {
    // A pinch on a touchpad also comes as Ctrl and the wheel.
    if (!wheel.ctrlKey && !wheel.metaKey) return;
    wheel.preventDefault();
    zoomTo(zoom * Math.exp(-wheel.deltaY * ZOOM.perWheelPixel), wheel);
  });
  // React's own wheel listener is passive, and so could not stop the browser from zooming the page.
  useEffect(() => {
    const view = viewport.current;
    const listener = (wheel: WheelEvent): void => onWheel(wheel);
    view?.addEventListener('wheel', listener, { passive: false });
    return () => view?.removeEventListener('wheel', listener);
  }, []);

  const [closer, further] = [zoom * ZOOM.step, zoom / ZOOM.step];
  function onKeyDown({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    const wanted = { '+': closer, '=': closer, '-': further, '0': 1 }[key];
    if (wanted && !ctrlKey && !metaKey) zoomTo(wanted);
  }

  return (
    <Flex direction="column" minH="0" h={{ base: '80dvh', lg: 'auto' }} bg="bg.panel" borderEndWidth="1px">
      <Flex px="4" py="2" gap="1.5" align="center" borderBottomWidth="1px">
        <Text flex="1" textStyle="xs" color="fg.muted">
          {legend} Drag or use the arrow keys to pan. Zoom with Ctrl and the wheel, or with +, − and 0.
        </Text>
        <IconButton {...BUTTON_STYLE} aria-label="Zoom out" onClick={() => zoomTo(further)}>
          <ZoomOut />
        </IconButton>
        <IconButton {...BUTTON_STYLE} aria-label="Zoom in" onClick={() => zoomTo(closer)}>
          <ZoomIn />
        </IconButton>
        <Button {...BUTTON_STYLE} onClick={() => zoomTo(1)}>
          Fit
        </Button>
      </Flex>
      <Box
        as="section"
        aria-label="Chart"
        ref={viewport}
        tabIndex={0}
        flex="1"
        p="4"
        overflow="auto"
        overflowAnchor="none"
        cursor="grab"
        userSelect="none"
        focusVisibleRing="inside"
        onKeyDown={onKeyDown}
        onPointerDown={({ clientX, clientY }) => (pressed.current = { clientX, clientY })}
        onPointerUp={() => (pressed.current = undefined)}
        onPointerMove={(pointer) => pressed.current && panByMouse(pointer, pressed.current)}
      >
        <Box style={{ '--zoom': zoom } as object} w="calc(100% * var(--zoom))" mx="auto" spaceY="4">
          {children}
        </Box>
      </Box>
    </Flex>
  );
}
