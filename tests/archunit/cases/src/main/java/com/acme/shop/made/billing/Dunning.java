package com.acme.shop.made.billing;

import com.acme.shop.mail.domain.Mailer;

public class Dunning {
    void remind(Mailer mailer) { mailer.send("due"); }
}
