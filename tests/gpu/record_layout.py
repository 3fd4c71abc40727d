"""Lists the records' member offsets and array strides in SPIR-V assembly, as macro calls for records_test.cpp."""

import re
import sys
from pathlib import Path

assembly = Path(sys.argv[1]).read_text()
names = dict(re.findall(r'OpName (%\w+) "(\w+)"', assembly))
members = {(record, i): name for record, i, name in re.findall(r'OpMemberName (%\w+) (\d+) "(\w+)"', assembly)}
blocks = set(re.findall(r"OpDecorate (%\w+) Block", assembly))
elements = dict(re.findall(r"(%\w+) = OpType(?:Runtime)?Array (%\w+)", assembly))

lines = [
    f"MEMBER_AT({names[record]}, {members[record, i]}, {offset});"
    for record, i, offset in re.findall(r"OpMemberDecorate (%\w+) (\d+) Offset (\d+)", assembly)
    if record not in blocks
]
lines += [
    f"STRIDE_IS({names[elements[array]]}, {stride});"
    for array, stride in re.findall(r"OpDecorate (%\w+) ArrayStride (\d+)", assembly)
    if elements[array] in names
]
Path(sys.argv[2]).write_text("\n".join(lines) + "\n")
