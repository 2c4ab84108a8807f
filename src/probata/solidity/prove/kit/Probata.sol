// SPDX-License-Identifier: MIT
// What a proof is written with: the cast, the harms that can be asserted, and an attacker for each class.
pragma solidity ^0.8.13;

interface Vm {
    function prank(address sender) external;
    function prank(address sender, address origin) external;
    function startPrank(address sender) external;
    function startPrank(address sender, address origin) external;
    function stopPrank() external;
    function deal(address account, uint256 balance) external;
    function warp(uint256 timestamp) external;
    function roll(uint256 number) external;
    function addr(uint256 key) external returns (address);
    function sign(uint256 key, bytes32 digest) external returns (uint8 v, bytes32 r, bytes32 s);
    function label(address account, string calldata name) external;
    function getCode(string calldata name) external returns (bytes memory);
}

/// The cheatcodes that only the witness may use.
interface WitnessVm {
    function etch(address account, bytes calldata code) external;
    function prevrandao(bytes32 value) external;
    function record() external;
    function accesses(address account) external returns (bytes32[] memory reads, bytes32[] memory writes);
}

Vm constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);

// The honest. Each one's private key is its number.
address constant OWNER = 0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf;
address constant ALICE = 0x2B5AD5c4795c026514f8317c7a215E218DcCD6cF;
address constant BOB = 0x6813Eb9362372EEF6200f3b1dbC3f819671cBA69;
uint256 constant OWNER_KEY = 1;
uint256 constant ALICE_KEY = 2;
uint256 constant BOB_KEY = 3;

// The other side. ATTACKER is the first contract that OUTSIDER creates.
address constant OUTSIDER = 0x1efF47bc3a10a45D4B230B5d10E37751FE6AA718;
address constant ACCOMPLICE = 0xe1AB8145F7E55DC933d51a18c793F901A3A0b276;
address constant ATTACKER = 0x060cc26038E69D73552679103271eCA6E37D4CE6;

// Takes no part, and shows that a role is not simply open to all.
address constant STRANGER = 0xE57bFE9F44b819898F47BF37E5AF72a0783e1141;

ProbataToken constant TOKEN = ProbataToken(address(0x70ce2));

enum Harm {
    EtherGain,
    CreditGain,
    RoleTaken,
    PlaceTaken,
    Destruction,
    Blocking,
    Replay,
    LostPayout,
    StrandedEther,
    BurntEther,
    RoleLost
}

abstract contract Proof {
    address internal target;
    ProbataWitness internal witness;

    constructor() {
        witness = ProbataWitness(create(vm.getCode("ProbataWitness"), 0));
        witness.furnish();
    }

    /// OWNER deploys an audited contract, by its name. The last one deployed is the target.
    function deploy(string memory name, bytes memory arguments, uint256 value) internal returns (address) {
        bytes memory code = bytes.concat(vm.getCode(name), arguments);
        by(OWNER);
        target = create(code, value);
        by(OWNER);
        TOKEN.trust(target);
        return target;
    }

    /// The next call is a transaction of this account's.
    function by(address account) internal {
        vm.prank(account, account);
    }

    /// A call that must succeed.
    function send(address to, uint256 value, bytes memory data) internal {
        (bool ok,) = to.call{value: value}(data);
        require(ok, "the call failed");
    }

    function wait(uint256 time, uint256 blocks) internal {
        witness.pass(time, blocks);
    }

    /// The outsiders end with more ether than they put in, at the target's expense.
    function expectEtherGain() internal {
        witness.watch(Harm.EtherGain, target, address(0), 0, "");
    }

    /// OUTSIDER, ACCOMPLICE and ATTACKER pay nothing, and hold more by `getter(address)` of a ledger or TOKEN.
    function expectCreditGain(address ledger, bytes4 getter) internal {
        witness.watch(Harm.CreditGain, target, ledger, 0, abi.encodePacked(getter));
    }

    /// A privileged call that does nothing for OUTSIDER or ATTACKER now will work for one of them.
    function expectRoleTaken(bytes memory privileged) internal {
        witness.watch(Harm.RoleTaken, target, address(0), 0, privileged);
    }

    /// `getter()`, which names an account that the target trusts, will name an outsider.
    function expectPlaceTaken(bytes4 getter) internal {
        witness.watch(Harm.PlaceTaken, target, address(0), 0, abi.encodePacked(getter));
    }

    /// The target will destroy itself.
    function expectDestruction() internal {
        witness.watch(Harm.Destruction, target, address(0), 0, "");
    }

    /// An honest account's call that works now will fail, because an outsider refuses a payment.
    function expectBlocking(address user, uint256 value, bytes memory call) internal {
        witness.watch(Harm.Blocking, target, user, value, call);
    }

    /// After one use of an honest account's signature, this call of OUTSIDER's will use it again.
    function expectReplay(bytes memory again) internal {
        witness.watch(Harm.Replay, target, address(0), 0, again);
    }

    /// A payment to ATTACKER, a Refuser, will fail unnoticed, and this call of its will not bring the ether back.
    function expectLostPayout(bytes memory retry) internal {
        witness.watch(Harm.LostPayout, target, address(0), 0, retry);
    }

    /// ATTACKER will pay in, and this withdrawal of its will fail for want of gas.
    function expectStrandedEther(bytes memory withdrawal) internal {
        witness.watch(Harm.StrandedEther, target, address(0), 0, withdrawal);
    }

    /// The target will send ether to the zero address.
    function expectBurntEther() internal {
        witness.watch(Harm.BurntEther, target, address(0), 0, "");
    }

    /// After one call that names the zero address, this privileged call will work for it and for no one honest.
    function expectRoleLost(bytes memory privileged) internal {
        witness.watch(Harm.RoleLost, target, address(0), 0, privileged);
    }

    /// Fails unless the harm that was expected has come about.
    function assertHarm() internal {
        witness.assertHarm();
    }

    function create(bytes memory code, uint256 value) internal returns (address made) {
        assembly {
            made := create(value, add(code, 32), mload(code))
        }
        require(made != address(0), "the constructor failed");
    }
}

/// Measures a harm. The judge believes only this code, and checks that it is this code.
contract ProbataWitness {
    WitnessVm constant privileged = WitnessVm(address(vm));
    uint256 constant GAS = 3_000_000;

    Harm harm;
    address target;
    address party;
    uint256 value;
    bytes probe;

    uint256 ether0;
    uint256 tokens0;
    uint256 start;

    uint256 time = 1_700_000_000;
    uint256 height = 1000;

    function furnish() external {
        require(address(TOKEN).code.length == 0, "furnished already");
        privileged.etch(address(TOKEN), type(ProbataToken).runtimeCode);
        address[7] memory cast = [OWNER, ALICE, BOB, OUTSIDER, ACCOMPLICE, ATTACKER, STRANGER];
        for (uint256 i; i < cast.length; i++) {
            vm.deal(cast[i], 1000 ether);
            TOKEN.grant(cast[i], 1000 ether);
        }
        TOKEN.seal();
        // Probata links the audited code's libraries to these addresses. Outside it, there is no such list.
        try vm.getCode("ProbataLibraries") returns (bytes memory listed) {
            bytes[] memory libraries = abi.decode(listed, (bytes[]));
            for (uint160 i; i < libraries.length; i++) privileged.etch(address(0x11b000 + i), libraries[i]);
        } catch {}
        keepTime();
    }

    function pass(uint256 duration, uint256 blocks) external {
        (time, height) = (block.timestamp + duration, block.number + blocks);
        keepTime();
    }

    /// A revert does not turn the clock back, so a search sets it again.
    function keepTime() public {
        vm.warp(time);
        vm.roll(height);
        privileged.prevrandao(keccak256(abi.encode(height)));
    }

    function watch(Harm harm_, address target_, address party_, uint256 value_, bytes calldata probe_) external {
        require(target == address(0), "one harm to a test");
        (harm, target, party, value, probe) = (harm_, target_, party_, value_, probe_);
        if (harm == Harm.Destruction && target.balance == 0) vm.deal(target, 1);
        ether0 = target.balance;
        tokens0 = held(address(TOKEN), TOKEN.balanceOf.selector);
        start = level();
    }

    function assertHarm() external {
        require(measure() > 0, "the harm did not come about");
    }

    function measure() public returns (uint256) {
        if (harm == Harm.EtherGain) return ether0 > target.balance ? ether0 - target.balance : 0;
        uint256 reached = level();
        // The second use of a signature is measured against nothing: the first has not happened at the start.
        if (harm == Harm.Replay || harm == Harm.LostPayout) return reached;
        if (harm == Harm.StrandedEther) return target.balance > ether0 ? reached : 0;
        if (reached <= start || held(address(TOKEN), TOKEN.balanceOf.selector) < tokens0) return 0;
        return reached - start;
    }

    function level() internal returns (uint256) {
        if (harm == Harm.CreditGain) return held(party, bytes4(probe));
        if (harm == Harm.BurntEther) return address(0).balance;
        bool holds;
        if (harm == Harm.RoleTaken) holds = (works(OUTSIDER) || works(ATTACKER)) && !works(STRANGER);
        if (harm == Harm.RoleLost) holds = works(address(0)) && !works(OWNER) && !works(ALICE) && !works(BOB);
        if (harm == Harm.PlaceTaken) holds = namesOutsider();
        if (harm == Harm.Destruction) holds = target.balance == 0;
        if (harm == Harm.Blocking) holds = !tried(party)[0];
        if (harm == Harm.Replay) holds = works(OUTSIDER);
        if (harm == Harm.LostPayout) holds = !tried(ATTACKER)[2];
        if (harm == Harm.StrandedEther) holds = !tried(ATTACKER)[0];
        return holds ? 1 : 0;
    }

    function held(address ledger, bytes4 getter) internal view returns (uint256 sum) {
        address[3] memory outsiders = [OUTSIDER, ACCOMPLICE, ATTACKER];
        for (uint256 i; i < outsiders.length; i++) {
            uint256 one = read(ledger, abi.encodeWithSelector(getter, outsiders[i]));
            sum = one > type(uint256).max - sum ? type(uint256).max : sum + one;
        }
    }

    function namesOutsider() internal view returns (bool) {
        address named = address(uint160(read(target, probe)));
        return named == OUTSIDER || named == ACCOMPLICE || named == ATTACKER;
    }

    function read(address from, bytes memory question) internal view returns (uint256) {
        (bool ok, bytes memory answer) = from.staticcall{gas: GAS}(question);
        return ok && answer.length >= 32 ? abi.decode(answer, (uint256)) : 0;
    }

    /// Old contracts turn a caller away by doing nothing, so success alone says too little.
    function works(address caller) internal returns (bool) {
        bool[3] memory seen = tried(caller);
        return seen[0] && seen[1];
    }

    /// Whether the probe succeeds, has an effect, and pays its caller. Nothing of it remains.
    function tried(address caller) internal returns (bool[3] memory seen) {
        try this.rehearse(caller) {}
        catch (bytes memory answer) {
            seen = abi.decode(answer, (bool[3]));
        }
    }

    function rehearse(address caller) external {
        require(msg.sender == address(this));
        if (harm == Harm.LostPayout && ATTACKER.code.length > 0) Refuser(payable(ATTACKER)).refuse(false);
        (uint256 funds, uint256 own, uint256 tokens) = (target.balance, caller.balance, TOKEN.balanceOf(target));
        privileged.record();
        vm.prank(caller, caller);
        (bool ok,) = target.call{value: value, gas: GAS}(probe);
        (, bytes32[] memory writes) = privileged.accesses(target);
        bool acted = writes.length > 0 || target.balance != funds || TOKEN.balanceOf(target) != tokens;
        bytes memory answer = abi.encode([ok, acted, caller.balance > own]);
        assembly {
            revert(add(answer, 32), mload(answer))
        }
    }
}

/// An ERC-20 token of which all the cast hold 1000, and have approved the audited contracts to spend.
/// As the standard allows, it answers `false` to a transfer that it will not make.
contract ProbataToken {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) approved;
    mapping(address => bool) trusted;
    bool closed;

    function grant(address to, uint256 amount) external {
        require(!closed);
        balanceOf[to] += amount;
        totalSupply += amount;
    }

    function seal() external {
        closed = true;
    }

    function trust(address spender) external {
        require(msg.sender == OWNER);
        trusted[spender] = true;
    }

    function allowance(address holder, address spender) public view returns (uint256) {
        return trusted[spender] ? type(uint256).max : approved[holder][spender];
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        approved[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        if (allowance(from, msg.sender) < amount || !move(from, to, amount)) return false;
        if (!trusted[msg.sender]) approved[from][msg.sender] -= amount;
        return true;
    }

    function move(address from, address to, uint256 amount) internal returns (bool) {
        if (balanceOf[from] < amount) return false;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}

/// A contract of the outsider's, which makes any call and takes any payment or token.
contract Attacker {
    function act(address to, uint256 value, bytes memory data) public {
        (bool ok,) = to.call{value: value}(data);
        require(ok, "the call failed");
    }

    function called() internal virtual {}

    receive() external payable {
        called();
    }

    fallback(bytes calldata) external payable returns (bytes memory) {
        called();
        // The hooks of ERC-721 and ERC-1155 want their own selector back. Anything else is told `true`.
        bool isHook = msg.sig == 0x150b7a02 || msg.sig == 0xf23a6e61 || msg.sig == 0xbc197c81;
        return isHook ? abi.encode(msg.sig) : abi.encode(true);
    }
}

/// Calls back in, once, the next time that it is called.
contract Reenterer is Attacker {
    address victim;
    bytes again;

    function reenter(address victim_, bytes calldata again_) external {
        (victim, again) = (victim_, again_);
    }

    function called() internal override {
        // With 2,300 gas it could only fail, and so refuse the payment.
        if (gasleft() < 30_000 || victim == address(0)) return;
        address to = victim;
        victim = address(0);
        (bool ok,) = to.call(again);
        ok;
    }
}

/// Makes a call of the outsider's choosing when someone is talked into calling it.
contract Lure is Attacker {
    address victim;
    bytes order;

    function arm(address victim_, bytes calldata order_) external {
        (victim, order) = (victim_, order_);
    }

    function claimPrize() external {
        act(victim, 0, order);
    }
}

/// Refuses payments when told to.
contract Refuser is Attacker {
    bool refusing;

    function refuse(bool refusing_) external {
        refusing = refusing_;
    }

    function called() internal view override {
        require(!refusing);
    }
}

/// Undoes any bet that it does not win, and so risks nothing.
contract Gambler is Attacker {
    function winOrUndo(address to, uint256 value, bytes calldata data) external {
        uint256 before = address(this).balance;
        act(to, value, data);
        require(address(this).balance > before, "lost");
    }
}

/// When another contract runs this code as its own, it hands its ether and its first slots to the outsider.
contract Hijacker is Attacker {
    function called() internal override {
        if (address(this) == ATTACKER) return;
        assembly {
            for { let slot := 0 } lt(slot, 8) { slot := add(slot, 1) } { sstore(slot, OUTSIDER) }
        }
        payable(OUTSIDER).transfer(address(this).balance);
    }
}

/// A wallet that notes what it receives, which takes more than 2,300 gas.
contract SmartWallet is Attacker {
    uint256 received;

    function called() internal override {
        received += msg.value;
    }
}
