"""Projects as today's libraries and compilers have them."""

import pytest

import probata
from probata.solidity import toolchain
from probata.solidity.compiling import compilers_for
from probata.solidity.layout import Project
from probata.solidity.slither import leads_for

LOCK = """
    pragma solidity ^0.8.24;
    abstract contract Lock {
        modifier locked() {
            assembly { if tload(0) { revert(0, 0) } tstore(0, 1) }
            _;
            assembly { tstore(0, 0) }
        }
    }
"""
PLUS = 'pragma solidity ^0.8.24; import "@acme/parts/Lock.sol"; abstract contract Plus is Lock {}'
TILL = """
    pragma solidity ^0.8.30;
    import {Lock} from "@acme/parts/Lock.sol";
    import {Plus} from "@acme/parts-plus/Plus.sol";
    contract Till is Lock, Plus {
        constructor() payable {}
        function close() external locked { selfdestruct(payable(msg.sender)); }
    }
"""
NPM = {"node_modules/@acme/parts/Lock.sol": LOCK, "node_modules/@acme/parts-plus/Plus.sol": PLUS}
NESTED = {
    "foundry.toml": "",
    "lib/more/remappings.txt": "@acme/parts-plus/=code/\n@acme/parts/=lib/core/code/\n",
    "lib/more/code/Plus.sol": PLUS,
    "lib/more/lib/core/code/Lock.sol": LOCK,
}
TWICE = {**NESTED, "lib/top/remappings.txt": "@acme/parts/=code/\n", "lib/top/code/Lock.sol": LOCK}
STATED = {**TWICE, "remappings.txt": "@acme/parts/=lib/more/lib/core/code/\n"}


@pytest.mark.parametrize(
    ("files", "copy"),
    [
        (NESTED, "lib/more/lib/core/code/Lock.sol"),
        (TWICE, "lib/top/code/Lock.sol"),
        (STATED, "lib/more/lib/core/code/Lock.sol"),
    ],
    ids=["nested", "twice", "stated"],
)
def test_libraries_lend_their_remappings_and_one_copy_serves_all(files, copy, folder):
    folder.write({"src/Till.sol": TILL, **files})
    unit = Project(folder.root).unit("src/Till.sol")
    assert (set(unit.texts), unit.missing) == ({"src/Till.sol", "lib/more/code/Plus.sol", copy}, ())


@pytest.mark.parametrize("files", [NPM, NESTED], ids=["npm", "foundry"])
def test_a_folder_of_sources_is_built_with_its_repositorys_packages(files, tools, folder):
    folder.commit({"src/Till.sol": TILL, **files})
    report = probata.audit(folder.root / "src", only=["contract"], prove=True)
    assert [(one.path, one.evidence) for one in report.findings] == [("Till.sol", "executed")]
    assert report.skipped == ()
    leads = leads_for(folder.root / "src", "Till.sol")
    assert ("Till.sol", "suicidal") in {(one.path, one.check) for one in leads}


def test_an_import_never_leaves_the_repository(folder):
    (folder.root.parent / "Lock.sol").write_text(LOCK)
    folder.commit(
        {"src/A.sol": 'import "../../Lock.sol"; import "up/Lock.sol";', "remappings.txt": "up/=../"}
    )
    assert Project(folder.root / "src").unit("A.sol").missing == ("../../Lock.sol", "up/Lock.sol")


def test_code_that_needs_a_later_evm_is_built_for_it_and_run_in_it(tools, folder):
    source = """
        pragma solidity ^0.8.31;
        contract Bits {
            constructor() payable {}
            function close() external {
                uint256 zeros;
                assembly { zeros := clz(caller()) }
                require(zeros >= 96);
                selfdestruct(payable(msg.sender));
            }
        }
    """
    report = folder.audit({"Bits.sol": source}, prove=True)
    assert ([one.evidence for one in report.findings], report.skipped) == (["executed"], ())


@pytest.mark.parametrize(
    ("pragma", "option"),
    [("^0.8.30", ""), ("0.8.28", ""), ("0.8.30", " --solc 0.8.30"), ("^0.8.55", " --solc 0.8.55")],
)
def test_the_remedy_names_a_compiler_only_if_the_set_up_lacks_one(pragma, option, monkeypatch):
    monkeypatch.setattr(toolchain, "compilers", list)
    with pytest.raises(toolchain.ToolError, match=f"`probata setup solidity{option}`"):
        compilers_for([pragma])
