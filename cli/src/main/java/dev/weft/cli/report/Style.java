package dev.weft.cli.report;

/** The pages' style sheet. As a constant it comes from the class-data archive, where a resource would be unpacked. */
final class Style {
    static final String CSS = """
            :root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2330; --soft: #5d6878; --rule: #e1e5eb;
              --track: #f0f2f6; --task: #3577d4; --task2: #6aa1ea; --rerun: #ec8a0c; --duplicate: #a43fd6; --unused: #8d96a5;
              --failed: #d6333f; --good: #1d8a55; --heat: #ec8a0c38; --mono: ui-monospace, Menlo, Consolas, monospace }
            @media (prefers-color-scheme: dark) { :root { --page: #11151c; --card: #1a202a; --ink: #e3e8f0; --soft: #97a2b3;
              --rule: #2c3442; --track: #222a36; --task: #3f7fd8; --task2: #6fa6ee; --rerun: #ffa630; --duplicate: #cf7ff7;
              --unused: #7a8597; --failed: #f5606a; --good: #46c487; --heat: #ffa63033 } }
            * { box-sizing: border-box }
            body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif }
            main { max-width: 1120px; margin: auto; padding: 24px 16px 48px }
            h1, h2, li, summary { overflow-wrap: anywhere }
            h1 { font-size: 22px; margin: 0 0 14px } h2 { font-size: 16px; margin: 0 0 8px }
            h1 small { font-size: 12px; margin-left: 12px; padding: 2px 10px; border: 1px solid; border-radius: 12px; vertical-align: 3px; color: var(--good) }
            h1 small.bad { color: var(--failed) }
            h2 span, .note { color: var(--soft); font-size: 13px; font-weight: 400 } h2 span { margin-left: 10px }
            a { color: inherit }
            section, .tiles div { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; padding: 14px 18px }
            section { margin-top: 12px }
            .tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 12px }
            .tiles div { padding: 10px 18px } .tiles b { display: block; font-size: 21px } .tiles span { color: var(--soft) }
            pre { font: 13px/1.5 var(--mono); margin: 0; overflow-x: auto } .error { border-color: var(--failed) }
            .advice { list-style: none; margin: 0; padding: 0 }
            .advice li { border-left: 3px solid var(--rerun); padding-left: 12px; margin-top: 8px }
            .advice li.fine { border-color: var(--good) }
            details { margin-top: 10px } summary { cursor: pointer; font-weight: 600 }
            .wide { overflow-x: auto }
            table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
            .figures th, .figures td { text-align: right; padding: 3px 10px; border-bottom: 1px solid var(--rule); white-space: nowrap }
            .figures th { color: var(--soft); font-weight: 500 } .figures tr > :first-child { text-align: left; padding-left: 0 }
            .phases { display: flex; height: 10px; border-radius: 5px; overflow: hidden; background: var(--track) }
            .key { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 6px 0 10px; color: var(--soft); font-size: 12.5px }
            .key i { display: inline-block; width: 10px; height: 10px; border-radius: 2px; margin-right: 6px }
            .key b { color: var(--ink); font-weight: 500; margin-left: 5px }
            .PLANNING { background: #d8b021 } .PARTITIONING { background: #dd6b9c } .SET_UP { background: var(--unused) }
            .EXECUTION { background: var(--task) } .MERGE { background: #22a699 }
            .timeline { position: relative } .timeline > input { position: absolute; opacity: 0 }
            .timeline > label { float: right; padding: 0 9px; margin: 4px 0 0 4px; border: 1px solid var(--rule); border-radius: 6px;
              color: var(--soft); font-size: 12px; cursor: pointer }
            input:checked + label { color: var(--ink); background: var(--track) } input:focus-visible + label { outline: 2px solid var(--task) }
            .timeline .wide { clear: both } .chart { overflow: clip }
            .x5:checked ~ .wide .chart { width: 500% } .x25:checked ~ .wide .chart { width: 2500% }
            .lane { display: flex; height: var(--lane); margin-bottom: var(--gap) }
            .lane b { flex: none; width: 76px; position: sticky; left: 0; z-index: 3; background: var(--card); color: var(--soft);
              font: 12px/var(--lane) system-ui, sans-serif; white-space: nowrap }
            .lane b.named { z-index: 4; line-height: 10px; min-height: 11px; align-self: flex-start }
            .lane div { flex: 1; position: relative; background: var(--track) }
            .lane i { position: absolute; top: 0; bottom: 0; min-width: 1px }
            .lane i, .key .FIRST { background: var(--c); --c: var(--task) } .lane i:nth-child(even):not([class]) { --c: var(--task2) }
            .timeline i.UNUSED { --c: var(--unused) } .timeline i.RERUN { --c: var(--rerun) } .timeline i.DUPLICATE { --c: var(--duplicate) }
            .timeline i.FAILED { --c: var(--failed) } .timeline .key i { background: var(--c) }
            .timeline .chart i.UNUSED, .timeline .key i.UNUSED { background: repeating-linear-gradient(135deg, var(--c) 0 2px, transparent 2px 4px) }
            .lane i[class] { min-width: 4px; z-index: 1 } .lane i:hover { outline: 2px solid var(--ink); z-index: 2 }
            .lane i.RERUN, .lane i.DUPLICATE, .lane i.FAILED { box-shadow: 0 0 0 1px var(--c) }
            .axis { height: 22px } .axis div { background: none }
            .axis span { position: absolute; padding: 2px 0 0 4px; border-left: 1px solid var(--soft); color: var(--soft); font-size: 11px; white-space: nowrap }
            .plan { margin-top: 4px } .plan div { padding: 1px 0 1px 12px; border-left: 1px solid var(--rule) } .plan b { font-weight: 600 }
            .plan span { color: var(--soft) }
            .source { font: 12.5px/1.55 var(--mono); margin-top: 6px } .source td { padding: 0 8px; white-space: pre; tab-size: 4 }
            .source td:not(:last-child) { text-align: right; color: var(--soft); user-select: none }
            .source td:last-child { width: 100% } .source tr:target { outline: 1px solid var(--task) }
            .source .timed td:last-child { background: linear-gradient(90deg, var(--heat) var(--share), transparent 0) }
            .source .timed td:first-child { color: var(--ink) }
            """;

    private Style() {}
}
