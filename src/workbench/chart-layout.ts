import type { ElkExtendedEdge, ElkNode } from 'elkjs';
import type { Chart, ChartState } from '#machines/chart.ts';

export const LINE_HEIGHT = 16;
export const FONT_SIZE = 12;
/** Labels are set in a monospaced font, so their width is known before they are drawn. */
const widthOf = (text: string): number => Math.ceil(text.length * FONT_SIZE * 0.61);

export function linesOf(state: ChartState): string[] {
  return [`${state.isInitial ? '▸ ' : ''}${state.name}`, ...state.invokes.map((call) => `↻ ${call}`)];
}

const SPACING = {
  'elk.spacing.nodeNode': '18',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeLabel': '3',
  'elk.layered.spacing.nodeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeNodeBetweenLayers': '10',
};

function toNode(state: ChartState): ElkNode {
  const lines = linesOf(state);
  const height = lines.length * LINE_HEIGHT + 16;
  if (state.children.length === 0)
    return { id: state.id, width: Math.max(...lines.map(widthOf)) + 24, height };
  return {
    id: state.id,
    children: state.children.map(toNode),
    layoutOptions: { ...SPACING, 'elk.padding': `[top=${height},left=12,bottom=12,right=12]` },
  };
}

export interface Layout {
  width: number;
  height: number;
  nodes: Map<string, ElkNode>;
  edges: Map<string, ElkExtendedEdge>;
}

function flatten(node: ElkNode): ElkNode[] {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}

/** All coordinates are from the chart's corner. */
export async function layOut({ root, transitions }: Chart): Promise<Layout> {
  const { default: Elk } = await import('elkjs/lib/elk.bundled.js');
  const graph: ElkNode = await new Elk().layout({
    id: root.id,
    layoutOptions: {
      ...SPACING,
      'elk.algorithm': 'layered',
      'elk.direction': 'DOWN',
      'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
    },
    children: root.children.map(toNode),
    edges: transitions.map(({ id, source, target, label }) => ({
      id,
      sources: [source],
      targets: [target],
      labels: [{ text: label, width: widthOf(label), height: LINE_HEIGHT }],
    })),
  });
  return {
    width: graph.width ?? 0,
    height: graph.height ?? 0,
    nodes: new Map(flatten(graph).map((node) => [node.id, node])),
    edges: new Map(graph.edges?.map((edge) => [edge.id, edge])),
  };
}
