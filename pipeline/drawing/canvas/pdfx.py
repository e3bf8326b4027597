"""What PDF/X-1a:2001 (ISO 15930-1) adds to a PDF, beyond its pages' boxes and colours."""

import os
import time

VERSION = "1.3"
# A condition in the ICC's registry needs no profile in the file. This one is American SWOP.
OUTPUT_INTENTS = (
    "/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier(CGATS TR 001)"
    "/OutputCondition(SWOP)/Info(U.S. Web Coated, SWOP)/RegistryName(http://www.color.org)>>]"
)


def info() -> str:
    """The entries that PDF/X requires in a file's information dictionary, beside the title."""
    now = time.strftime("(D:%Y%m%d%H%M%SZ)", time.gmtime())
    return (
        "/GTS_PDFXVersion(PDF/X-1:2001)/GTS_PDFXConformance(PDF/X-1a:2001)/Trapped/False"
        f"/CreationDate{now}/ModDate{now}/Creator(pipeline)/Producer(pipeline)"
    )


def file_id() -> str:
    id = os.urandom(16).hex()
    return f"/ID[<{id}><{id}>]"
