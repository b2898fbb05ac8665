#define REGISTER v0
#define ADD(to, amount) add to, to, #1; .ascii #amount
#define LABEL(name) .L ## name:
# a comment, which isn't a directive
# 3 is no line marker
LABEL(top) ADD(x0, 2);
    mov REGISTER.16b, REGISTER.16b; movl $REGISTER, %eax;
.macro step n
    b \n\()f
.endm
