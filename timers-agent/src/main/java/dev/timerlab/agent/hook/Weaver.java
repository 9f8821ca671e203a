package dev.timerlab.agent.hook;

import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.timerlab.agent.hook.Hook.Operand;
import dev.timerlab.agent.hook.Hook.Place;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts hooks into the code of one class. It adds no branch, so the class's stack map frames stay valid, and it never has
 * to load another class or ask the program's class loaders for one.
 */
final class Weaver {
    private static final String BRIDGE = Type.getInternalName(Bridge.class);
    private static final String CALL = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;JI)V";
    private static final String THROWABLE = "java/lang/Throwable";
    private static final int REFERENCES = 3;
    private static final int VERSION_OFFSET = 6;

    /** A local variable that holds an operand. */
    private record Local(Type type, int slot) {}

    private final ClassNode type = new ClassNode();

    /** ASM refuses versions that are newer than itself, although the instructions are the same. */
    Weaver(byte[] code) {
        ByteBuffer copy = ByteBuffer.wrap(code.clone());
        short version = copy.getShort(VERSION_OFFSET);
        copy.putShort(VERSION_OFFSET, (short) Math.min(version, Opcodes.V17));
        new ClassReader(copy.array()).accept(type, ClassReader.EXPAND_FRAMES);
        type.version = (type.version & 0xFFFF0000) | version;
    }

    /** Adds a hook wherever it fits, and returns whether it did anywhere. */
    boolean add(Hook hook, int number) {
        Pattern methods = pattern(hook.site().methods());
        boolean found = false;
        for (MethodNode method : type.methods) {
            if ((method.access & ACC_BRIDGE) == 0
                    && method.instructions.size() > 0
                    && methods.matcher(method.name + method.desc).matches()) {
                found |= new Insertion(method, hook, number).insert();
            }
        }
        return found;
    }

    byte[] code() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static Pattern pattern(String methods) {
        return Pattern.compile("(?:" + methods + ")(?:\\(.*)?");
    }

    /** One hook in one method. Operands on the stack are copied to local variables beyond the method's own. */
    private final class Insertion {
        private final MethodNode method;
        private final InsnList code;
        private final Hook hook;
        private final int number;

        private Local callArgument = new Local(Type.VOID_TYPE, 0);
        private Local result = callArgument;

        Insertion(MethodNode method, Hook hook, int number) {
            this.method = method;
            this.hook = hook;
            this.number = number;
            code = method.instructions;
        }

        boolean insert() {
            if (hook.place() == Place.ENTRY) {
                code.insert(report());
                return true;
            }
            Pattern calls = pattern(hook.call());
            boolean found = false;
            for (AbstractInsnNode step : code.toArray()) {
                if (hook.place() == Place.RETURN && step.getOpcode() >= IRETURN && step.getOpcode() <= RETURN) {
                    code.insertBefore(step, reportResult(method.desc));
                    found = true;
                } else if (step instanceof MethodInsnNode call
                        && !call.owner.equals(BRIDGE)
                        && calls.matcher(call.name + call.desc).matches()) {
                    insertAt(call);
                    found = true;
                }
            }
            return found;
        }

        private void insertAt(MethodInsnNode call) {
            if (hook.operands().contains(Operand.CALL_ARGUMENT)) {
                Type[] arguments = Type.getArgumentTypes(call.desc);
                callArgument =
                        newLocal(arguments.length > 0 ? arguments[arguments.length - 1] : Type.getType(Object.class));
                code.insertBefore(call, copyTo(callArgument));
            }
            switch (hook.place()) {
                case BEFORE_CALL -> code.insertBefore(call, report());
                case AFTER_CALL -> code.insert(call, reportResult(call.desc));
                default -> reportFailures(call);
            }
        }

        /** Reports in each handler that can catch what a call throws, and adds one for what they let through. */
        private void reportFailures(MethodInsnNode call) {
            for (TryCatchBlockNode block : method.tryCatchBlocks) {
                if (code.indexOf(block.start) < code.indexOf(call) && code.indexOf(call) < code.indexOf(block.end)) {
                    AbstractInsnNode first = block.handler;
                    while (first.getOpcode() < 0) {
                        first = first.getNext();
                    }
                    code.insertBefore(first, report());
                    if (block.type == null || block.type.equals(THROWABLE)) {
                        return;
                    }
                }
            }
            TryCatchBlockNode rest = new TryCatchBlockNode(new LabelNode(), new LabelNode(), new LabelNode(), null);
            code.insertBefore(call, rest.start);
            code.insert(call, rest.end);
            code.add(rest.handler);
            code.add(new FrameNode(F_NEW, 1, new Object[] {type.name}, 1, new Object[] {THROWABLE}));
            code.add(report());
            code.add(new InsnNode(ATHROW));
            method.tryCatchBlocks.add(rest);
        }

        private InsnList reportResult(String descriptor) {
            InsnList steps = new InsnList();
            if (hook.operands().contains(Operand.RESULT)) {
                result = newLocal(Type.getReturnType(descriptor));
                steps.add(copyTo(result));
            }
            steps.add(report());
            return steps;
        }

        private InsnList report() {
            InsnList steps = new InsnList();
            InsnList primitive = new InsnList();
            for (Operand operand : hook.operands()) {
                Local local = localOf(operand);
                int sort = local.type().getSort();
                if (sort == Type.VOID
                        || sort == Type.FLOAT
                        || sort == Type.DOUBLE
                        || (sort < Type.ARRAY && primitive.size() > 0)) {
                    throw misfit();
                }
                (sort >= Type.ARRAY ? steps : primitive)
                        .add(new VarInsnNode(local.type().getOpcode(ILOAD), local.slot()));
                if (sort <= Type.INT) {
                    primitive.add(new InsnNode(I2L));
                }
            }
            if (steps.size() > REFERENCES) {
                throw misfit();
            }
            while (steps.size() < REFERENCES) {
                steps.add(new InsnNode(ACONST_NULL));
            }
            if (primitive.size() == 0) {
                primitive.add(new InsnNode(LCONST_0));
            }
            steps.add(primitive);
            steps.add(new LdcInsnNode(number));
            steps.add(new MethodInsnNode(INVOKESTATIC, BRIDGE, "call", CALL));
            return steps;
        }

        private Local localOf(Operand operand) {
            return switch (operand) {
                case THIS -> new Local(isStatic() ? Type.VOID_TYPE : Type.getObjectType(type.name), 0);
                case FIRST_ARGUMENT -> argument(0);
                case SECOND_ARGUMENT -> argument(1);
                case THIRD_ARGUMENT -> argument(2);
                case CALL_ARGUMENT -> callArgument;
                case RESULT -> result;
            };
        }

        private Local argument(int index) {
            Type[] arguments = Type.getArgumentTypes(method.desc);
            if (index >= arguments.length) {
                throw misfit();
            }
            int slot = isStatic() ? 0 : 1;
            for (int i = 0; i < index; i++) {
                slot += arguments[i].getSize();
            }
            return new Local(arguments[index], slot);
        }

        private Local newLocal(Type valueType) {
            Local local = new Local(valueType, method.maxLocals);
            method.maxLocals += valueType.getSize();
            return local;
        }

        private InsnList copyTo(Local local) {
            if (local.type().getSize() == 0) {
                throw misfit();
            }
            InsnList steps = new InsnList();
            steps.add(new InsnNode(local.type().getSize() == 2 ? DUP2 : DUP));
            steps.add(new VarInsnNode(local.type().getOpcode(ISTORE), local.slot()));
            return steps;
        }

        private boolean isStatic() {
            return (method.access & ACC_STATIC) != 0;
        }

        private IllegalStateException misfit() {
            return new IllegalStateException("its method " + method.name + " has an unknown form");
        }
    }
}
