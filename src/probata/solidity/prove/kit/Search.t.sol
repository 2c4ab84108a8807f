// SPDX-License-Identifier: MIT
// Looks for a sequence of moves that brings a harm about. It knows no contract: the plan is data.
// What it finds is only a candidate, which is written out as a test and judged like any other.
pragma solidity ^0.8.13;

import "./Probata.sol";

struct Step {
    uint256[] stack;
    bytes memoryInput;
    uint8 opcode;
    uint64 depth;
    bool isOutOfGas;
    address contractAddr;
}

interface SearchVm {
    function startDebugTraceRecording() external;
    function stopAndReturnDebugTraceRecording() external returns (Step[] memory steps);
    function load(address account, bytes32 slot) external view returns (bytes32);
}

enum Mode {
    Once,
    UntilItSucceeds,
    Wait,
    Deploy
}

struct Call {
    Mode mode;
    address who;
    address to;
    uint256 value;
    bytes data;
}

struct Move {
    Call[] calls;
    /// What stands in for a suspect move in the control: the same without the trick, or nothing.
    Call[] control;
    bool suspect;
}

struct Goal {
    Harm harm;
    address party;
    uint256 value;
    bytes probe;
}

struct Plan {
    /// Of each group, the first call that succeeds is made.
    Call[][] stage;
    uint256 attacker;
    Goal[] goals;
    bytes[] moves;
    /// If there are any, the users must also get less by these than they could before.
    Call[] exits;
    uint256[] numbers;
    uint256 budget;
    uint256 depth;
    uint256 blocks;
}

struct FuzzSelector {
    address addr;
    bytes4[] selectors;
}

/// Stands in for a SmartWallet, and can be told to take ether as cheaply as an account with no code does.
contract ModalWallet is Attacker {
    uint256 received;
    bool plain;

    function simplify() external {
        plain = true;
    }

    function called() internal override {
        if (!plain) received += msg.value;
    }
}

contract Search is Proof {
    event Staged(uint256[] chosen);
    /// The path, then the goal. Empty if there were moves, and no short sequence of them harms.
    event Found(uint256[] pathAndGoal);
    event Signed(uint256[] signature);
    event Compared(uint256[] values);

    uint256 constant GAS = 3_000_000;
    uint256 constant NONE = type(uint256).max;

    Goal[] goals;
    ProbataWitness[] witnesses;
    bytes[] moves;
    bool[] suspect;
    bytes exits;
    uint256[] numbers;
    uint256 budget;
    uint256 depth;
    uint256 blocks;
    uint256 wealth0;
    uint256 refundable0;
    bool struck;

    function setUp() public {
        Plan memory plan = abi.decode(vm.getCode("ProbataPlan"), (Plan));
        (numbers, budget, depth, blocks) = (plan.numbers, plan.budget, plan.depth, plan.blocks);
        uint256[] memory chosen = new uint256[](plan.stage.length);
        for (uint256 i; i < chosen.length; i++) {
            Call[] memory group = plan.stage[i];
            while (chosen[i] < group.length && !attempt(group[chosen[i]])) chosen[i]++;
            if (chosen[i] == group.length && group[0].mode == Mode.Deploy) revert("the constructor failed");
        }
        emit Staged(chosen);

        for (uint256 i; i < plan.goals.length; i++) {
            Goal memory goal = plan.goals[i];
            goals.push(goal);
            witnesses.push(ProbataWitness(create(vm.getCode("ProbataWitness"), 0)));
            witnesses[i].watch(goal.harm, target, goal.party, goal.value, goal.probe);
        }
        for (uint256 i; i < plan.moves.length; i++) {
            moves.push(plan.moves[i]);
            suspect.push(abi.decode(plan.moves[i], (Move)).suspect);
        }
        recruit(plan.attacker);
        wealth0 = wealth();
        if (plan.exits.length > 0) {
            exits = abi.encode(plan.exits);
            refundable0 = refundable();
            if (refundable0 == 0) delete moves;
        }
    }

    function recruit(uint256 kind) internal {
        by(OUTSIDER);
        if (kind == 0) new Attacker();
        else if (kind == 1) new Reenterer();
        else if (kind == 2) new Lure();
        else if (kind == 3) new Refuser();
        else if (kind == 4) new Gambler();
        else if (kind == 5) new Hijacker();
        else new ModalWallet();
    }

    /// Goes through the short sequences that have one suspect move, the shortest first.
    function test_short() public {
        uint256[][] memory queue = new uint256[][](budget + moves.length + 1);
        (uint256 end, uint256 spent) = (1, 0);
        for (uint256 next; next < end && spent < budget; next++) {
            uint256[] memory path = queue[next];
            uint256[] memory effects = abi.decode(undone(abi.encodeCall(this.branch, (path))), (uint256[]));
            for (uint256 move; move < moves.length; move++) {
                if (effects[move] > 0) spent++;
                if (effects[move] < 2) continue;
                uint256[] memory longer = appended(path, move);
                if (effects[move] == 2 && settle(longer)) return;
                if (longer.length < depth && isFirst(effects, move)) queue[end++] = longer;
            }
        }
        if (moves.length > 0) emit Found(new uint256[](0));
    }

    /// Shrinks and reports the sequence that the campaign found.
    function test_settle() public {
        settle(numbers);
    }

    /// Makes each move from the start, for the sake of its trace.
    function test_rehearse() public {
        for (uint256 move; move < moves.length; move++) undone(abi.encodeCall(this.branchOne, (move, false)));
    }

    /// For each move, what the target first compares the only number with.
    function test_compare() public {
        for (uint256 move; move < moves.length; move++) {
            SearchVm(address(vm)).startDebugTraceRecording();
            undone(abi.encodeCall(this.branchOne, (move, false)));
            Step[] memory steps = SearchVm(address(vm)).stopAndReturnDebugTraceRecording();
            uint256[] memory values = new uint256[](0);
            for (uint256 i; i < steps.length && values.length == 0; i++) {
                uint256[] memory stack = steps[i].stack;
                // EQ, or the SUB or XOR that stands for it.
                bool compares = steps[i].opcode == 0x14 || steps[i].opcode == 0x03 || steps[i].opcode == 0x18;
                if (!compares || steps[i].contractAddr != target || stack[0] == stack[1]) continue;
                if (stack[0] == numbers[0]) values = appended(values, stack[1]);
                else if (stack[1] == numbers[0]) values = appended(values, stack[0]);
            }
            emit Compared(values);
        }
    }

    /// The numbers are pairs of a key and a digest.
    function test_sign() public {
        for (uint256 i; i < numbers.length; i += 2) {
            (uint8 v, bytes32 r, bytes32 s) = vm.sign(numbers[i], bytes32(numbers[i + 1]));
            uint256[] memory signature = new uint256[](3);
            (signature[0], signature[1], signature[2]) = (v, uint256(r), uint256(s));
            emit Signed(signature);
        }
    }

    // Forge's invariant testing calls `step` at random, and shrinks a sequence that breaks the invariant.

    function targetContracts() public view returns (address[] memory contracts) {
        contracts = new address[](1);
        contracts[0] = address(this);
    }

    function targetSelectors() public view returns (FuzzSelector[] memory chosen) {
        chosen = new FuzzSelector[](1);
        chosen[0] = FuzzSelector(address(this), new bytes4[](1));
        chosen[0].selectors[0] = this.step.selector;
    }

    function step(uint256 seed) external {
        uint256 move = seed % moves.length;
        witness.keepTime();
        try this.play(move, false) {
            struck = struck || suspect[move];
        } catch {}
    }

    function invariant_unharmed() public {
        witness.keepTime();
        require(!struck || !isHarmed(NONE), "harmed");
    }

    // Each of the next five reverts with its answer, and so leaves nothing behind.

    /// For each move after the path: 0 if it is not tried, 1 if it does nothing, 2 if it harms, or else a digest.
    function branch(uint256[] memory path) external {
        bool hasSuspect;
        for (uint256 i; i < path.length; i++) {
            play(path[i], false);
            hasSuspect = hasSuspect || suspect[path[i]];
        }
        uint256[] memory effects = new uint256[](moves.length);
        for (uint256 move; move < moves.length; move++) {
            if (hasSuspect ? suspect[move] : !suspect[move] && path.length + 1 == depth) continue;
            bytes memory effect = undone(abi.encodeCall(this.branchOne, (move, hasSuspect || suspect[move])));
            effects[move] = effect.length == 32 ? abi.decode(effect, (uint256)) : 1;
        }
        answer(abi.encode(effects));
    }

    function branchOne(uint256 move, bool measured) external {
        bytes32 before = keccak256(abi.encode(target.balance, TOKEN.balanceOf(target), block.number));
        WitnessVm(address(vm)).record();
        play(move, false);
        (, bytes32[] memory writes) = WitnessVm(address(vm)).accesses(target);
        bytes32 effect = keccak256(abi.encode(target.balance, TOKEN.balanceOf(target), block.number));
        for (uint256 i; i < writes.length && i < 16; i++) {
            effect = keccak256(abi.encode(effect, writes[i], SearchVm(address(vm)).load(target, writes[i])));
        }
        if (effect == before) answer(abi.encode(1));
        answer(abi.encode(measured && isHarmed(move) ? bytes32(uint256(2)) : keccak256(abi.encode(effect, measured))));
    }

    function outcome(uint256[] memory path, uint256 goal, bool control) external {
        for (uint256 i; i < path.length; i++) {
            try this.play(path[i], control) {}
            catch {
                if (!control) answer(abi.encode(0));
            }
        }
        answer(abi.encode(score(goal, path[path.length - 1])));
    }

    /// What the users get by leaving now, if each gets anything.
    function leave() external {
        Call[] memory calls = abi.decode(exits, (Call[]));
        (uint256 first, uint256 second) = (ALICE.balance, BOB.balance);
        for (uint256 i; i < calls.length; i++) attempt(calls[i]);
        bool each = ALICE.balance > first && BOB.balance > second;
        answer(abi.encode(each ? ALICE.balance + BOB.balance - first - second : 0));
    }

    /// Whether a withdrawal would pay ATTACKER if that needed no more gas than it is given.
    function withdrawPlainly(uint256 goal) external {
        ModalWallet(payable(ATTACKER)).simplify();
        uint256 before = ATTACKER.balance;
        attempt(Call(Mode.Once, ATTACKER, target, goals[goal].value, goals[goal].probe));
        answer(abi.encode(ATTACKER.balance > before));
    }

    function answer(bytes memory data) internal pure {
        assembly {
            revert(add(data, 32), mload(data))
        }
    }

    function undone(bytes memory call) internal returns (bytes memory data) {
        uint256 height = block.number;
        (, data) = address(this).call(call);
        if (block.number != height) witness.keepTime();
    }

    function play(uint256 index, bool control) public {
        Move memory move = abi.decode(moves[index], (Move));
        Call[] memory calls = control && move.suspect ? move.control : move.calls;
        for (uint256 i; i < calls.length; i++) require(attempt(calls[i]));
    }

    function attempt(Call memory call) internal returns (bool ok) {
        if (call.mode == Mode.Wait) {
            wait(call.value, call.value / 12);
            return true;
        }
        if (call.mode == Mode.Deploy) {
            (ok,) = address(this).call(abi.encodeCall(this.found, (call.data, call.value)));
            return ok;
        }
        for (uint256 tries = call.mode == Mode.Once ? 1 : blocks; tries > 0; tries--) {
            by(call.who);
            (ok,) = call.to.call{value: call.value, gas: GAS}(call.data);
            if (ok || call.mode == Mode.Once) return ok;
            wait(13, 1);
        }
    }

    function found(bytes memory data, uint256 value) external {
        (string memory name, bytes memory arguments) = abi.decode(data, (string, bytes));
        deploy(name, arguments, value);
    }

    function wealth() internal view returns (uint256) {
        return OUTSIDER.balance + ACCOMPLICE.balance + ATTACKER.balance;
    }

    function refundable() internal returns (uint256) {
        return abi.decode(undone(abi.encodeCall(this.leave, ())), (uint256));
    }

    function isHarmed(uint256 last) internal returns (bool) {
        for (uint256 goal; goal < goals.length; goal++) {
            if (score(goal, last) > 0) return true;
        }
        return false;
    }

    function score(uint256 goal, uint256 last) internal returns (uint256 size) {
        Harm harm = goals[goal].harm;
        // Each signed move has a goal of its own, which is to make it again.
        if (harm == Harm.Replay && last != goal) return 0;
        if (harm == Harm.EtherGain && wealth() <= wealth0) return 0;
        bool mustBeFree = harm == Harm.CreditGain || harm == Harm.RoleTaken || harm == Harm.PlaceTaken;
        if (mustBeFree && wealth() < wealth0) return 0;
        size = witnesses[goal].measure();
        if (size == 0 || (refundable0 > 0 && refundable() >= refundable0)) return 0;
        if (harm == Harm.EtherGain) return wealth() - wealth0;
        if (harm == Harm.LostPayout) return target.balance + 1;
        // A withdrawal also fails when nothing is due.
        if (harm == Harm.StrandedEther && !abi.decode(undone(abi.encodeCall(this.withdrawPlainly, (goal))), (bool))) {
            return 0;
        }
    }

    /// The harm must be less without the suspect move, or some other flaw is its cause.
    function shows(uint256[] memory path, uint256 goal) internal returns (bool) {
        if (path.length == 0) return false;
        uint256 size = abi.decode(undone(abi.encodeCall(this.outcome, (path, goal, false))), (uint256));
        if (size == 0 || goals[goal].harm == Harm.Replay) return size > 0;
        return size > abi.decode(undone(abi.encodeCall(this.outcome, (path, goal, true))), (uint256));
    }

    function settle(uint256[] memory path) internal returns (bool) {
        for (uint256 goal; goal < goals.length; goal++) {
            uint256[] memory kept = path;
            if (!shows(kept, goal)) continue;
            for (uint256 i = kept.length; i > 0; i--) {
                if (shows(without(kept, i - 1), goal)) kept = without(kept, i - 1);
            }
            emit Found(appended(kept, goal));
            return true;
        }
        return false;
    }

    /// Of the moves that have the same effect, only the first is followed.
    function isFirst(uint256[] memory effects, uint256 move) internal pure returns (bool) {
        for (uint256 i; i < move; i++) {
            if (effects[i] == effects[move]) return false;
        }
        return true;
    }

    function appended(uint256[] memory path, uint256 move) internal pure returns (uint256[] memory longer) {
        longer = new uint256[](path.length + 1);
        for (uint256 i; i < path.length; i++) longer[i] = path[i];
        longer[path.length] = move;
    }

    function without(uint256[] memory path, uint256 gone) internal pure returns (uint256[] memory shorter) {
        shorter = new uint256[](path.length - 1);
        for (uint256 i; i < shorter.length; i++) shorter[i] = path[i < gone ? i : i + 1];
    }
}
