"""Drawing a repaired bank's volumes again, where they are broken or no longer show its rows."""

from collections.abc import Collection
from contextlib import closing

from pipeline.bank.manifest import Volume
from pipeline.drawing.bank_volumes import DEFAULT_PAPER, BankVolumes, volume_files
from pipeline.execution.coordinator import coordinate
from pipeline.maintenance.repair.workshop import Workshop

_SPOILT: list[int] = []  # No files have these sizes.


def condemn_volumes(shop: Workshop, broken: Collection[str], renumbered: bool) -> None:
    """Record as spoilt each volume that must be drawn again, so that a later run would see it."""
    from pipeline.drawing.volume import puzzles_per_volume  # Slow to load.

    full = puzzles_per_volume(shop.manifest.variant)
    volumes, drawn = shop.manifest.volumes, BankVolumes(shop).drawn
    for name, files in volume_files(shop.storage).items():
        whole = [file for file in files if file not in broken]
        if name in drawn and len(whole) == len(files) and not renumbered:
            continue
        recorded = volumes.get(name)
        # Whole files that the manifest does not know may be later than it, and hold more.
        is_known = recorded and (name in drawn or len(whole) < 2 or recorded.sizes == _SPOILT)
        paper = _paper_of(shop.storage.read(whole[0])) if whole else None
        volumes[name] = Volume(
            puzzles=recorded.puzzles if recorded and is_known else full,
            paper=paper or (recorded.paper if recorded else DEFAULT_PAPER),
            sizes=_SPOILT,
        )


def redraw_volumes(shop: Workshop, keep_the_old: bool) -> None:
    files, volumes = volume_files(shop.storage), shop.manifest.volumes
    if not (spoilt := [name for name in files if volumes[name].sizes == _SPOILT]):
        return
    for file in (file for name in spoilt for file in files[name] if keep_the_old):
        shop.copy_aside(file)
    coordinate(shop.executor, [BankVolumes(shop).printing(0, None)], shop.watch)
    for name in spoilt:
        if shop.manifest.volumes[name].sizes:
            shop.done.redrawn.append(name)
            continue
        # Its band no longer reaches so far.
        for file in files[name]:
            (shop.storage.remove if keep_the_old else shop.move_aside)(file)
        del shop.manifest.volumes[name]
        shop.save_manifest()


def _paper_of(pdf: bytes | None) -> str | None:
    import pypdfium2

    from pipeline.drawing.paper import paper_named
    from pipeline.drawing.volume import PAPERS

    try:
        with closing(pypdfium2.PdfDocument(pdf or b"")) as document:
            height = max(document.get_page_size(0))
    except pypdfium2.PdfiumError:
        return None
    return min(PAPERS, key=lambda name: abs(paper_named(name).height - height))
